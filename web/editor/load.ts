// Downloads Monaco, which holds the main thread for half a second, once more urgent work is done.

let start: () => void;

export const editorCode = new Promise<void>((resolve) => (start = resolve)).then(
  () => import('./index.ts'),
);

export function loadEditor(first?: Promise<unknown>): typeof editorCode {
  void Promise.allSettled([first]).then(start);
  return editorCode;
}
