// The registers of one class and space, as they stand at one turn of the allocation.

import type { VNode } from 'preact';
import {
  registerRange,
  type Allocation,
  type RegisterRange,
  type RegisterStrip,
} from '../../../sdk/browser.ts';
import { removalOf } from '../../state/index.ts';
import { plural, toneOf } from '../bindings/registers.ts';

interface Props {
  strip: RegisterStrip;
  /** The bindings whose turn has not come. */
  waiting: Set<number | null | undefined>;
  turn: Allocation | undefined;
  /** Whether a resource that fits nowhere is an error of the run, and not only of a forecast. */
  misfits: (turn: Allocation) => boolean;
}

type Range = RegisterStrip['ranges'][number];

const endOf = ({ to }: RegisterRange): number => (to === null ? Infinity : to + 1);

/** Draws the ranges of waiting bindings as part of the free ones around them. */
function hideWaiting(ranges: Range[], waiting: Props['waiting']): Range[] {
  const shown: Range[] = [];
  for (const range of ranges) {
    const last = shown.at(-1);
    if (range.kind !== 'free' && !waiting.has(range.binding)) shown.push(range);
    else if (last?.kind === 'free' && endOf(last) === range.from) last.to = range.to;
    else shown.push({ kind: 'free', from: range.from, to: range.to });
  }
  return shown;
}

/** A range that overlaps another goes in a lane below it. */
function assignLanes(ranges: Range[]): number[] {
  const ends: number[] = [];
  return ranges.map((range) => {
    const free = ends.findIndex((end) => end <= range.from);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = endOf(range);
    return lane + 1;
  });
}

/** An overlap is harmless if all but one of its resources are removed in time. */
function lasts(overlap: RegisterRange, ranges: Range[]): boolean {
  const shares = (range: Range): boolean =>
    range.kind !== 'free' && range.from < endOf(overlap) && overlap.from < endOf(range);
  return (
    ranges.filter((range) => shares(range) && !removalOf('bindings', range.binding)).length > 1
  );
}

export function Strip({ strip, waiting, turn: anyTurn, misfits }: Props): VNode {
  const turn =
    anyTurn?.class === strip.class && anyTurn.space === strip.space ? anyTurn : undefined;
  const ranges = hideWaiting(strip.ranges, waiting);
  const lanes = assignLanes(ranges);
  const below = Math.max(1, ...lanes) + 1;

  // Not to scale: there is a column between any two ends of ranges, the same at every turn.
  const edges = [...new Set(strip.ranges.flatMap((range) => [range.from, endOf(range)]))].sort(
    (a, b) => a - b,
  );
  const lines = new Map(edges.map((edge, index) => [edge, index + 1]));
  const span = (range: RegisterRange): string =>
    `${lines.get(range.from) ?? 'auto'} / ${lines.get(endOf(range)) ?? 'auto'}`;
  const columns = edges
    .slice(1)
    .map((edge, index) => `minmax(min-content, ${Math.min(edge - (edges[index] ?? 0), 3) + 4}fr)`);

  return (
    <div
      class={`registers-strip ${toneOf(strip.class)}`}
      data-strip={`${strip.class} ${strip.space}`}
    >
      <h3>
        <span class="chip">{strip.class}</span> <span class="muted">space {strip.space}</span>
      </h3>
      <ul class="registers-ranges" style={{ gridTemplateColumns: columns.join(' ') }}>
        {ranges.map((range, index) => (
          <li
            key={index}
            class={`registers-range is-${range.kind}`}
            data-unbounded={range.to === null || undefined}
            aria-current={turn !== undefined && range.binding === turn.binding}
            style={{ gridColumn: span(range), gridRow: lanes[index] }}
            title={range.name}
          >
            <span class="registers-name">
              {range.kind === 'free' ? 'free' : range.name || 'unnamed'}
            </span>
            <span class="mono">{registerRange(strip.class, range)}</span>
            {range.kind !== 'free' && <span class="visually-hidden">{range.kind}</span>}
          </li>
        ))}
        {strip.overlaps.map((overlap) => (
          <li
            key={overlap.text}
            class={lasts(overlap, strip.ranges) ? 'registers-mark error' : 'registers-mark'}
            style={{ gridColumn: span(overlap) }}
          >
            {overlap.text}
            {!lasts(overlap, strip.ranges) && ', for now'}
          </li>
        ))}
        {turn?.skipped.map((gap) => (
          <li
            key={gap.from}
            class="registers-mark warning"
            style={{ gridColumn: span(gap), gridRow: strip.overlaps.length ? undefined : below }}
          >
            {turn.count === null ? 'has an end' : 'too small'}
          </li>
        ))}
        {turn?.register === null && misfits(turn) && (
          <li class="registers-range is-misfit error">
            {turn.name || 'unnamed'} does not fit:{' '}
            {turn.count === null ? 'unbounded' : plural(turn.count, 'register')}
          </li>
        )}
      </ul>
    </div>
  );
}
