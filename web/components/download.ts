// Saves text or bytes as a file.

export function download(name: string, content: string | Uint8Array): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: 'application/octet-stream' }),
  );
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
