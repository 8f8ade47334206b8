// The choice among the built-in LLVM, a recording that came with a link, and the compilers of `dxstep serve`.

import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import { chosenCompiler, localCompilers } from '../session/compilers.ts';
import { fittingRecording, recording } from '../state/index.ts';

export function CompilerMenu(): VNode | null {
  const [chosen, recorded] = [chosenCompiler.value, fittingRecording.value];
  const names = [
    ...new Set([...localCompilers.value.map(({ name }) => name), chosen ?? []].flat()),
  ];
  if (names.length === 0) return null;
  const choose = (value: string): void =>
    batch(() => {
      chosenCompiler.value = value.startsWith(':') ? value.slice(1) : undefined;
      if (value === 'built-in') recording.value = undefined;
    });
  return (
    <label class="option option-free">
      <span>Compiler</span>
      <select
        class="input"
        value={chosen !== undefined ? `:${chosen}` : recorded ? 'recording' : 'built-in'}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="built-in">Built-in LLVM</option>
        {recorded && <option value="recording">Recording of {recorded.compiler.name}</option>}
        {names.map((name) => (
          <option key={name} value={`:${name}`}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
