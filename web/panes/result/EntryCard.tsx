// One entry point's result: its verdict, bindings, flags and signatures.

import { batch } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import {
  describeRegisters,
  describeType,
  verdictOf,
  type Trace,
  type UnusedResource,
} from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { withOption, withoutOption } from '../../session/options.ts';
import { args, selectPane, selectStep, setOptions } from '../../state/index.ts';
import { toneOf } from '../bindings/registers.ts';
import { SignatureTables } from '../signatures/Tables.tsx';
import type { Column } from './entries.ts';
import { Place } from './Place.tsx';

/** More dropped resources than this are folded away. */
const fewDropped = 6;

/** Makes the column's entry point the one that the page compiles, and goes to its steps. */
function stepThrough({ entry, isOwn, compiled }: Column, step?: string): void {
  batch(() => {
    if (!isOwn) {
      const profile = compiled?.trace.options?.profile ?? entry.profile;
      const others = withoutOption(args.value, '--continue', '--after');
      setOptions(withOption(withOption(others, '-T', profile), '-E', entry.name));
    }
    selectPane('bindings');
    if (step) selectStep(step);
  });
}

function Verdict({ trace }: { trace: Trace }): VNode | null {
  const verdict = trace.status === 'ok' ? verdictOf(trace) : 'does not compile';
  if (verdict === null) return null;
  return <span class={verdict === 'valid' ? 'chip ok' : 'chip error'}>{verdict}</span>;
}

/** The run on show has its notices above. Another entry point has its first fault here. */
function FirstFault({ trace }: { trace: Trace }): VNode | null {
  const fault =
    trace.diagnostics.find(({ severity }) => severity === 'error') ??
    trace.failure ??
    trace.validation.errors[0] ??
    trace.defects.find(({ repaired }) => !repaired);
  if (!fault) return null;
  const { message, file, line } = { file: undefined, line: undefined, ...fault };
  return (
    <p class="result-fault">
      {line && <Place at={{ file, line }}>{`Line ${line}:`}</Place>} {message}
    </p>
  );
}

function Bindings({ trace, moving }: { trace: Trace; moving: Set<string> }): VNode {
  const { bindings, heap = [] } = trace;
  if (bindings.length + heap.length === 0) return <p class="muted">It uses no resource.</p>;
  const row = (
    resource: (typeof bindings)[0] | (typeof heap)[0],
    index: number,
    place: ComponentChildren,
  ): VNode => (
    <tr key={index} data-resource={resource.name}>
      <th scope="row" class="mono">
        <Place at={resource}>{resource.name || 'unnamed'}</Place>
      </th>
      <td class="mono result-type">
        {describeType(resource)
          .split(/(?=<)/)
          .flatMap((part) => [part, <wbr key={part} />])}
      </td>
      <td class={moving.has(resource.name) ? 'is-changed' : undefined}>{place}</td>
    </tr>
  );
  return (
    <table class="table">
      <TableHead columns={['Resource', 'Type', 'Register']} />
      <tbody>
        {bindings.map((binding, index) =>
          row(
            binding,
            index,
            <>
              <span class={`chip ${toneOf(binding.class)}`}>{describeRegisters(binding)}</span>{' '}
              {binding.implicit && <span class="muted">implicit</span>}
            </>,
          ),
        )}
        {heap.map((access, index) =>
          row(
            access,
            bindings.length + index,
            <code class="result-type">heap[{access.index ?? '…'}]</code>,
          ),
        )}
      </tbody>
    </table>
  );
}

function Dropped(props: { unused: UnusedResource[]; go: (step: string) => void }): VNode | null {
  const { unused, go } = props;
  if (unused.length === 0) return null;
  return (
    <details class="result-dropped" open={unused.length <= fewDropped}>
      <summary>Declared and dropped ({unused.length})</summary>
      <ul>
        {unused.map((resource, index) => (
          <li key={index} data-dropped={resource.name}>
            <code title={resource.type}>
              <Place at={resource}>{resource.name || 'unnamed'}</Place>
            </code>{' '}
            <span class="muted">by</span>{' '}
            <button
              type="button"
              class="link"
              title="Go to the step"
              onClick={() => go(resource.step)}
            >
              {resource.pass}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Flags({ flags: { module, features, set } }: Trace): VNode {
  return (
    <p class="result-flags">
      <span>
        <span class="muted">Flags</span> <code>{module}</code>, <span class="muted">features</span>{' '}
        <code>{features}</code>
      </span>
      {set.map(({ name, meaning, device }) => (
        <span
          key={name}
          class={device ? 'chip accent' : 'chip'}
          title={device ? `${meaning} Needs ${device}.` : meaning}
        >
          {name}
        </span>
      ))}
    </p>
  );
}

export function EntryCard({ column, moving }: { column: Column; moving: Set<string> }): VNode {
  const { entry, isOwn, compiled, refusal, stale } = column;
  const trace = compiled?.trace;
  const profile = trace?.options?.profile ?? entry.profile;
  return (
    <article
      class={stale ? 'result-entry is-stale' : 'result-entry'}
      data-entry={entry.name}
      aria-busy={stale}
    >
      <div class="row">
        <h3 class="mono">{entry.name}</h3>
        <span class="muted">{[entry.stage, profile].filter(Boolean).join(', ')}</span>
        {trace && <Verdict trace={trace} />}
        <button
          type="button"
          class="button small result-end"
          aria-label={`Step through ${entry.name}`}
          onClick={() => stepThrough(column)}
        >
          Step through
        </button>
      </div>
      {!trace && <p class="muted">{refusal ?? 'Not compiled yet.'}</p>}
      {trace && !isOwn && <FirstFault trace={trace} />}
      {trace?.tablesNote && <p class="muted">Incomplete: {trace.tablesNote}</p>}
      {trace?.output && trace.status !== 'limit' && (
        <>
          <Bindings trace={trace} moving={moving} />
          <Flags {...trace} />
          {trace.signatures?.entries.map((signatures) => (
            <SignatureTables key={signatures.name} of={signatures} />
          ))}
          <Dropped unused={trace.unused} go={(step) => stepThrough(column, step)} />
        </>
      )}
    </article>
  );
}
