// The limits of a run. docs/inputs.md lists them all.

export const limits = {
  /** For one run of the compiler. */
  seconds: 20,
  /** For all the files of a request together, and for each file from disk. */
  inputBytes: 8 * 2 ** 20,
  /** For all that an outside compiler prints, which is read as a stream. */
  dumpBytes: 4 * 2 ** 30,
  /** For one of its dumps, for the changed lines that are kept of all, and for a file that it writes. */
  keptBytes: 128 * 2 ** 20,
  /** The engine is linked with this maximum. */
  memoryMegabytes: 1024,
};

export function tooLarge(what: string): string {
  return `input size limit of ${limits.inputBytes / 2 ** 20} MB exceeded by ${what}`;
}
