// How the diff is shown.

import type { VNode } from 'preact';
import { Icon } from '../components/Icon.tsx';
import { focusedFunction, folded, functionNames, sideBySide } from '../editor/sides.ts';
import { plain } from '../state/index.ts';

export function DiffControls(): VNode {
  const names = new Set([...functionNames.value, focusedFunction.value].filter(Boolean));
  return (
    <div class="step-actions">
      <button
        type="button"
        class="button small quiet"
        title="Plain IR: short, with names, and without boilerplate (x)"
        aria-keyshortcuts="x"
        aria-pressed={plain.value}
        onClick={() => (plain.value = !plain.value)}
      >
        Plain
      </button>
      <select
        class="input step-scope"
        aria-label="Part of the module to show"
        value={focusedFunction.value}
        onChange={(event) => (focusedFunction.value = event.currentTarget.value)}
      >
        <option value="">Whole module</option>
        {[...names].map((name) => (
          <option key={name} value={name}>
            @{name}
          </option>
        ))}
      </select>
      {[
        { label: 'Side by side', icon: 'columns' as const, setting: sideBySide },
        { label: 'Fold unchanged lines', icon: 'fold' as const, setting: folded },
      ].map(({ label, icon, setting }) => (
        <button
          key={label}
          type="button"
          class="button small quiet"
          aria-label={label}
          title={label}
          aria-pressed={setting.value}
          onClick={() => (setting.value = !setting.value)}
        >
          <Icon name={icon} />
        </button>
      ))}
    </div>
  );
}
