// The result at a glance: every entry point of the file, whether they fit together, and the layouts of their buffers.

import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { registerDifferences, type RegisterDifference, type Run } from '../../../sdk/browser.ts';
import { Notice } from '../../components/Notice.tsx';
import { opened } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { entriesAtFirst, useEntries, type Column } from './entries.ts';
import { EntryCard } from './EntryCard.tsx';
import { Layouts } from './Layouts.tsx';
import { chainOf, LinkCheck } from './LinkCheck.tsx';
import './result.css';

function Moving({ rows }: { rows: RegisterDifference[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <Notice kind="warning">
      Implicit registers differ between the entry points. A <code>register(…)</code> keeps each in
      one place.
      <ul class="result-problems" data-part="moving">
        {rows.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </Notice>
  );
}

/** A library, or an input that is not HLSL, is shown as a whole. */
function wholeOf({ trace }: Run): Column {
  const { file = '', profile, language } = trace.options ?? {};
  const stage = language === 'hlsl' ? 'library' : '';
  const entry = { name: file, stage, profile: profile ?? '', file, line: 1 };
  return { entry, isOwn: true, compiled: { entry, trace }, stale: false };
}

function Overview({ run }: PaneProps): VNode {
  const [all, setAll] = useState(false);
  const own = run.trace.options?.entry;
  const columns = useEntries(run, all, (entries) => chainOf(entries, own).map(({ name }) => name));
  const chain = chainOf(
    columns.map(({ entry }) => entry),
    own,
  );
  const shown = [
    ...(columns.some(({ isOwn }) => isOwn) ? [] : [wholeOf(run)]),
    ...columns.filter(
      ({ entry, isOwn }, index) => all || index < entriesAtFirst || isOwn || chain.includes(entry),
    ),
  ];
  const hidden = columns.filter((column) => !shown.includes(column));
  const moving = registerDifferences(
    columns.flatMap((column) => (shown.includes(column) && column.compiled) || []),
  );
  const movingNames = new Set(moving.flatMap(({ uses }) => uses.map(({ name }) => name)));
  // Of two layouts with one name the later is shown, and the run's own is never stale.
  const traces = [
    ...shown.flatMap(({ compiled, isOwn }) => (!isOwn && compiled?.trace) || []),
    run.trace,
  ];
  return (
    <>
      <div class="result-entries">
        {shown.map((column) => (
          <EntryCard key={column.entry.name} column={column} moving={movingNames} />
        ))}
      </div>
      {hidden.length > 0 && (
        <button type="button" class="button" onClick={() => setAll(true)}>
          Compile the other {hidden.length} too
        </button>
      )}
      <Moving rows={moving} />
      {chain.length > 0 && <LinkCheck columns={columns} chain={chain} />}
      <Layouts run={run} traces={traces} />
    </>
  );
}

/** A typo leaves the last result in view, so that the page does not jump while the user types. */
function Result({ run }: PaneProps): VNode {
  const last = useRef<{ run: Run; workspace: unknown }>(undefined);
  if (run.trace.output !== '') last.current = { run, workspace: opened.value };
  const shown = last.current?.workspace === opened.value ? last.current?.run : undefined;
  if (!shown) return <p class="empty">The result appears once the source compiles.</p>;
  return (
    <div class="result">
      {shown !== run && <p class="muted">This is the result from before the error.</p>}
      <Overview run={shown} />
    </div>
  );
}

export default { id: 'result', title: 'Result', component: Result } satisfies Pane;
