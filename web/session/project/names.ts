// What a file's name says of it, and which files a text may be speaking of.

export const isHeader = (name: string): boolean =>
  /\.(hlsli|hlslh|h|hpp|fxh|inc|inl|ush|cginc)$/i.test(name);

export const isShader = (name: string): boolean =>
  /\.(hlsl|fx|usf|compute|[vpc]sh?|vert|frag|comp|ll)$/i.test(name);

export const lastName = (path: string): string => path.replace(/^.*[/\\]/, '');

const separators = /[\s"'<>\\/=@(),]+/;

/**
 * Finds, among `paths`, those whose last name is in a text, and gives each only once. That is more than the text
 * includes, which is for the compiler to say: it only spares reading and passing on a whole engine.
 */
export function mentionFinder(paths: Iterable<string>): (text: string) => string[] {
  const byWord = new Map<string | undefined, string[]>();
  for (const path of paths) {
    const word = path.toLowerCase().split(separators).at(-1);
    byWord.set(word, [...(byWord.get(word) ?? []), path]);
  }
  return (text) =>
    text
      .toLowerCase()
      .split(separators)
      .flatMap((word) => {
        const found = byWord.get(word) ?? [];
        byWord.delete(word);
        return found;
      });
}
