// A buffer's picture, members and loads. Pointing at one lights the others.

import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  describeBits,
  describeExtent,
  listMembers,
  type CBuffer,
  type CBufferLoad,
  type CBufferMember,
  type Layout,
} from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { highlight } from '../../state/index.ts';
import { plural } from '../bindings/registers.ts';
import { CBufferPicture } from './Picture.tsx';
import { bytesOf, cellsOf, layOutCells, nameOf, readsAny } from './cells.ts';

type Pointed = { member: CBufferMember; load?: never } | { load: CBufferLoad; member?: never };
type Point = (pointed: Pointed, reveal?: boolean) => void;

/** Hovering and focusing point at a thing, and clicking also scrolls to its lines. */
function Pointer(props: { at: Pointed; point: Point; class: string; children: string }): VNode {
  const { at, point } = props;
  return (
    <button
      type="button"
      class={props.class}
      onPointerEnter={() => point(at)}
      onFocus={() => point(at)}
      onClick={() => point(at, true)}
    >
      {props.children}
    </button>
  );
}

function Members(props: { cbuffer: CBuffer; selected?: CBufferMember; point: Point }): VNode {
  return (
    <table class="table cbuffers-members">
      <TableHead columns={['Member', 'Type', ['Offset', 'number'], ['Size', 'number']]} />
      <tbody>
        {listMembers(props.cbuffer.members).map(([member, depth], index) => (
          <tr key={index} class={member === props.selected ? 'is-selected' : ''}>
            <th scope="row" style={{ paddingLeft: `${0.55 + depth}rem` }}>
              <Pointer at={{ member }} point={props.point} class="link mono">
                {nameOf(member)}
              </Pointer>
            </th>
            <td class="mono">
              {member.type}
              {member.bits && <span class="muted"> {describeBits(member)}</span>}
            </td>
            <td class={member.rule === 'irregular' ? 'number is-changed' : 'number'}>
              {member.offset}
            </td>
            <td class="number">{member.size}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function describeLoad({ wholeRow, row, bytes, indexed, irLine }: CBufferLoad): string {
  const used = bytes.map(({ offset, size }) => `${offset}–${offset + size - 1}`).join(', ');
  return [
    `IR line ${irLine}`,
    wholeRow
      ? `fetches row ${row} and uses ${used ? `bytes ${used}` : 'none of it'}.`
      : `reads bytes ${used}.`,
    indexed &&
      `A run-time index moves it in steps of ${indexed.stride} bytes, over ${plural(indexed.count, 'place')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A buffer of scalars or vectors has nothing to draw. */
export function isTrivial({ kind, buffer: { members } }: Layout): boolean {
  return (
    kind === 'structured buffer' &&
    members.every(({ name, element }) => name === '$Element' && !element)
  );
}

export function LayoutTitle({ layout }: { layout: Layout }): VNode {
  const { kind, buffer } = layout;
  const { name, size, rows, wasted, members } = buffer;
  const extent =
    kind === 'cbuffer'
      ? `${plural(size, 'byte')} in ${plural(rows, 'row')}`
      : `${kind}${buffer.type ? ` of ${buffer.type}` : ''}, ${describeExtent(layout)}`;
  return (
    <span class="cbuffers-title">
      <h3 class="mono">{name || 'unnamed'}</h3>{' '}
      <span class="muted">
        {extent}
        {members.length === 0 && '; its members are not recorded'}
        {wasted !== null && (wasted > 0 || kind === 'cbuffer') && `, ${wasted} wasted (hatched)`}
      </span>
    </span>
  );
}

interface Props {
  layout: Layout;
  /** The loads are those of the selected step. */
  showsLoads?: boolean;
  /** What to point at until the user points. */
  marked?: CBufferMember;
}

export function LayoutView({ layout, showsLoads, marked }: Props): VNode {
  const { kind, buffer: cbuffer } = layout;
  const { name, members } = cbuffer;
  const loads = showsLoads ? cbuffer.loads : [];
  useEffect(() => () => highlight('cbuffers'), []);
  const cells = useMemo(() => layOutCells(cbuffer), [cbuffer]);
  const [last, setLast] = useState<{ of: CBuffer; at: Pointed }>();
  const { member, load } = last?.of === cbuffer ? last.at : { member: marked, load: undefined };
  const loadsOf = (at: Pointed): CBufferLoad[] => {
    if (at.load) return [at.load];
    const own = cellsOf(cells, at.member);
    return loads.filter((one) => readsAny(one, own));
  };
  const point: Point = (at, reveal) => {
    setLast({ of: cbuffer, at });
    const { file, line } = at.member ?? {};
    const ir = loadsOf(at).map(({ irLine }) => irLine);
    highlight('cbuffers', { ir, source: line ? [{ file, line }] : [], reveal });
  };
  const related = new Set(last?.of === cbuffer ? loadsOf(last.at) : []);
  const lit = load ? bytesOf(load) : member && cellsOf(cells, member).flat();

  return (
    <div class={showsLoads ? 'cbuffers' : 'cbuffers is-brief'}>
      <CBufferPicture
        cbuffer={cbuffer}
        inRows={kind === 'cbuffer'}
        pointed={lit}
        onPoint={(one) => point({ member: one })}
      />
      {members.length > 0 && <Members cbuffer={cbuffer} selected={member} point={point} />}
      <div class="cbuffers-aside">
        <p class="cbuffers-why" aria-live="polite">
          {member && (
            <>
              <strong class="mono">{nameOf(member)}</strong> is at byte {member.offset}.{' '}
              {member.reason}{' '}
              {(kind === 'cbuffer' || related.size > 0) &&
                showsLoads &&
                `${related.size === 0 ? 'Nothing' : plural(related.size, 'load')} ${related.size > 1 ? 'read' : 'reads'} it at this step.`}
            </>
          )}
          {load && describeLoad(load)}
          {!member && !load && (
            <span class="muted">Point at a member{showsLoads && ' or a load'}.</span>
          )}
        </p>
        <div
          hidden={!showsLoads || (kind !== 'cbuffer' && loads.length === 0)}
          class="cbuffers-loads"
          role="group"
          aria-label={`Loads of ${name}`}
        >
          <span class="muted">{loads.length > 0 ? 'Loads' : 'No loads at this step'}</span>
          {loads.map((one) => (
            <Pointer
              key={one.irLine}
              at={{ load: one }}
              point={point}
              class={related.has(one) ? 'button small mono is-related' : 'button small mono'}
            >
              {`${kind === 'cbuffer' ? `c${one.row}` : `@${one.bytes[0]?.offset ?? 0}`}${one.indexed ? '+i' : ''}`}
            </Pointer>
          ))}
        </div>
      </div>
    </div>
  );
}
