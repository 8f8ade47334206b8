// The inputs as YAML: made up from the bindings until the user edits them.

import type { VNode } from 'preact';
import { Action } from '../../components/Action.tsx';
import { typed } from '../../state/index.ts';
import { save, saved } from '../../session/run-settings.ts';

export function Inputs({ defaults }: { defaults: string | undefined }): VNode {
  const { inputs } = saved.value;
  return (
    <div class="run-inputs">
      <div class="row">
        <h3>
          <label for="run-inputs">Inputs</label>
        </h3>
        {inputs === undefined ? (
          <span class="muted">made from the bindings; edit them here</span>
        ) : (
          <Action onClick={() => save({ inputs: undefined })}>Reset from the bindings</Action>
        )}
      </div>
      <textarea
        id="run-inputs"
        class="input mono"
        spellcheck={false}
        autocapitalize="off"
        wrap="off"
        value={inputs ?? defaults ?? ''}
        onInput={(event) => typed(() => save({ inputs: event.currentTarget.value }))}
      />
    </div>
  );
}
