// The layouts of all the entry points' buffers, and C++ for the host.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  checkStructs,
  cppHeader,
  layoutsOf,
  listMembers,
  sharedStructs,
  type CBufferMember,
  type Layout,
  type Run,
  type StructCheck,
  type Trace,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { CopyButton } from '../../components/CopyButton.tsx';
import { Notice } from '../../components/Notice.tsx';
import { typed, useQuery } from '../../state/index.ts';
import { isTrivial, LayoutTitle, LayoutView } from '../cbuffers/Layout.tsx';
import { save, settings } from './settings.ts';

/** Pictures are open until they have this many members together, since each edit draws them again. */
const membersAtFirst = 150;

const pauseMs = 300;

/** Each layout once, with the loads of all entry points. */
function mergeLayouts(traces: Trace[]): Map<string, Layout> {
  const merged = new Map<string, Layout>();
  for (const layout of traces.flatMap(layoutsOf)) {
    const { kind, buffer } = layout;
    const places = kind === 'byte-address buffer' && [
      buffer.stride,
      buffer.members.map(({ offset }) => offset),
    ];
    const key = JSON.stringify([kind, buffer.name, kind !== 'cbuffer' && buffer.type, places]);
    const { loads = [] } = merged.get(key)?.buffer ?? {};
    merged.set(key, { kind, buffer: { ...buffer, loads: [...loads, ...buffer.loads] } } as Layout);
  }
  return merged;
}

function Folded(props: { layout: Layout; open: boolean; marked?: CBufferMember }): VNode {
  const { layout, marked } = props;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? props.open;
  return (
    <details
      data-layout={layout.buffer.name}
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open !== open && setChosen(!open)}
    >
      <summary>
        <LayoutTitle layout={layout} />
      </summary>
      {open && <LayoutView layout={layout} marked={marked} />}
    </details>
  );
}

function Findings({ errors, comparisons }: StructCheck): VNode {
  return (
    <>
      {errors.slice(0, 5).map(({ line, message }, index) => (
        <Notice key={index} kind="error">
          {line > 0 ? `Line ${line}` : 'Nothing was compared'}: {message}
        </Notice>
      ))}
      {comparisons.map(({ mismatch, text }, index) => (
        <Notice key={index} kind={mismatch ? 'warning' : 'ok'}>
          {text}
        </Notice>
      ))}
    </>
  );
}

function HostCheck({ run }: { run: Run }): VNode {
  const { cpp = '' } = settings.value;
  const check = useQuery(
    (signal) =>
      cpp.trim()
        ? new Promise((resolve) => setTimeout(resolve, pauseMs)).then(() =>
            checkStructs(run, cpp, signal),
          )
        : undefined,
    [run, cpp],
  );
  return (
    <div class="stack" data-part="host">
      <label class="stack result-host">
        Paste your C++ struct, to find the first member that does not match
        <textarea
          class="input mono"
          rows={Math.min(12, cpp.split('\n').length + 1)}
          spellcheck={false}
          autocapitalize="off"
          placeholder="struct Light { DirectX::XMFLOAT3 position; uint32_t flags; };"
          value={cpp}
          onInput={(event) => typed(() => save({ cpp: event.currentTarget.value }))}
        />
      </label>
      {cpp.trim() && <Answer query={check}>{(value) => <Findings {...value} />}</Answer>}
    </div>
  );
}

export function Layouts({ run, traces }: { run: Run; traces: Trace[] }): VNode | null {
  const layouts = mergeLayouts(traces);
  if (layouts.size === 0 && !settings.value.cpp) return null;
  const shared = sharedStructs([...layouts.values()]);
  const partings = new Set(shared.flatMap(({ parting }) => parting?.members ?? []));
  const paired = shared.flatMap(({ cbuffer, structured }) => [structured.buffer, cbuffer.buffer]);
  const rank = ([, { buffer }]: [string, Layout]): number =>
    [...paired, buffer.name].indexOf(buffer.name);
  let room = membersAtFirst;
  return (
    <section class="stack" data-part="layouts">
      <div class="row">
        <h3>Layouts</h3>
        <CopyButton class="button small result-end" text={() => cppHeader(run)}>
          Copy as C++
        </CopyButton>
      </div>
      {shared.map(({ parting, text }) => (
        <Notice key={text} kind={parting ? 'warning' : 'info'}>
          {text}
        </Notice>
      ))}
      {[...layouts]
        .sort((a, b) => rank(a) - rank(b))
        .map(([key, layout]) => {
          const members = listMembers(layout.buffer.members).map(([member]) => member);
          const open = !isTrivial(layout) && members.length <= room;
          if (open) room -= members.length;
          return (
            <Folded
              key={key}
              layout={layout}
              open={open}
              marked={members.find((one) => partings.has(one))}
            />
          );
        })}
      <HostCheck run={run} />
    </section>
  );
}
