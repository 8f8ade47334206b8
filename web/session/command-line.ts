// A line from a build script, such as `dxc.exe /T ps_6_0 /E PS shaders\sky.hlsl`, pasted into More options.

import { normalizePath } from '../../sdk/browser.ts';
import { args, files, setOptions } from '../state/index.ts';
import { engineReady } from './engine.ts';
import { chooseShader } from './project/open.ts';
import { fileNames } from './project/state.ts';

/** The script may have run in a folder above the open one, or within it. */
function fileAt(path: string): string | undefined {
  const wanted = `/${normalizePath(path).replace(/^(\.\.\/)+/, '')}`.toLowerCase();
  const named = (test: (name: string) => boolean): string[] =>
    fileNames.value.filter((name) => test(`/${name.toLowerCase()}`));
  const [longest] = named((name) => wanted.endsWith(name)).sort((a, b) => b.length - a.length);
  const [only, other] = named((name) => name.endsWith(wanted));
  return longest ?? (other === undefined ? only : undefined);
}

/**
 * If the words are a whole command line, makes its options the only ones, and compiles the file that it names where
 * that is open. Returns whether it did. The compiler takes the line as it is too, and reports what is wrong with it.
 */
export async function adoptCommandLine(words: string[]): Promise<boolean> {
  const before = args.peek();
  const parsed = await (await engineReady).attempt('arguments', { args: words });
  if (parsed.status !== 'ok' || args.peek() !== before) return false;
  const { inputs, rest } = parsed.value;
  const namesProgram = inputs.length + rest.length < words.length;
  if (!namesProgram || inputs.length > 1) return false;
  const name = inputs[0] && fileAt(inputs[0]);
  if (name && name !== files.value[0]?.name) chooseShader(name, rest);
  else setOptions(rest);
  return true;
}
