// Puts text on the clipboard.

/** Returns whether the browser allowed it. Call it in the click itself: Safari refuses after an `await`. */
export async function copyText(text: Promise<string>): Promise<boolean> {
  try {
    const type = 'text/plain';
    const blob = text.then((value) => new Blob([value], { type }));
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    return true;
  } catch {
    return false;
  }
}
