// Base64url without padding, for both Node and the browser.

export function toBase64Url(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 8192) {
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  }
  return btoa(pieces.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Reads up to the first character that does not belong. */
export function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const stray = text.search(/[^\w-]/);
  const length = stray < 0 ? text.length : stray;
  // One character alone holds less than a byte.
  const digits = text.slice(0, length % 4 === 1 ? length - 1 : length);
  const binary = atob(digits.replaceAll('-', '+').replaceAll('_', '/'));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
