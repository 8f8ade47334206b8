// A laid-out graph, in SVG. A block lights its lines in the diff and the source, and is lit by them.

import type { VNode } from 'preact';
import type { BlockLines, ControlFlow, FlowBlock } from '../../../sdk/browser.ts';
import { currentHighlights } from '../../editor/highlights.ts';
import { highlight, irCursor, stepIndex } from '../../state/index.ts';
import { captionOf, labelOf, type Drawing, type Point } from './layout.ts';

function linesOf(lines?: BlockLines): number[] {
  if (!lines) return [];
  return Array.from({ length: lines.last - lines.first + 1 }, (_, index) => lines.first + index);
}

function light({ before, after, source }: FlowBlock): void {
  irCursor.value = undefined;
  highlight('graph', {
    ir: linesOf(after),
    irBefore: after ? [] : linesOf(before),
    source,
    reveal: true,
  });
}

function isLit({ before, after }: FlowBlock): boolean {
  const cursor = irCursor.value;
  const holds = (range: BlockLines | undefined, lines: number[] = []): boolean =>
    range !== undefined && lines.some((line) => range.first <= line && line <= range.last);
  if (cursor && holds(cursor.step === stepIndex.value ? after : before, [cursor.line])) return true;
  return currentHighlights.value.some(({ ir, irBefore }) =>
    after ? holds(after, ir) : holds(before, irBefore),
  );
}

function describeSize({ before, after }: FlowBlock): string {
  const [old, now] = [before?.instructions, after?.instructions];
  if (old && now && old !== now) return `${old} → ${now} instr.`;
  return `${now ?? old} instr.`;
}

function describeSource({ source }: FlowBlock): string {
  const lines = source.filter(({ file }) => file === source[0]?.file).map(({ line }) => line);
  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  if (lines.length === 0) return '';
  return first === last ? `line ${first}` : `lines ${first}–${last}`;
}

/** Straight at its ends, and rounded at each point between. */
function pathThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x} ${y}`;
      if (!next) return `L${x} ${y}`;
      const end = index + 2 === points.length ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
      return `Q${x} ${y} ${end.x} ${end.y}`;
    })
    .join('');
}

interface Props {
  flow: ControlFlow;
  drawing: Drawing;
}

function Edges({ flow, drawing }: Props): VNode {
  return (
    <g aria-hidden="true">
      {['kept', 'added', 'removed'].map((change) => (
        <marker
          key={change}
          id={`graph-${change}`}
          class={`graph-${change}`}
          markerWidth={8}
          markerHeight={8}
          markerUnits="userSpaceOnUse"
          refX={7}
          refY={4}
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
      ))}
      {flow.edges.map((edge, index) => {
        const { x, y, points = [] } = drawing.edges[index] ?? {};
        return (
          <g key={index} class={`graph-edge graph-${edge.change}`}>
            <title>{edge.back ? `${edge.label} (closes a loop)` : edge.label}</title>
            <path d={pathThrough(points)} marker-end={`url(#graph-${edge.change})`} />
            {edge.label && (
              <text x={x} y={y}>
                {labelOf(edge)}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** What the picture says of a block, for those who cannot see it. */
function describe({ blocks, edges }: ControlFlow, block: FlowBlock): string {
  const marked = (change: string): string => (change === 'kept' ? '' : ` (${change})`);
  const exits = edges
    .filter(({ from }) => blocks[from] === block)
    .map(({ to, label, change }) => `${label} to ${blocks[to]?.name}${marked(change)}`.trim());
  const parts = [describeSize(block), describeSource(block), ...exits];
  return [block.name + marked(block.change), ...parts].filter(Boolean).join(', ');
}

export function Picture({ flow, drawing, fitted }: Props & { fitted: boolean }): VNode {
  const { width, height } = drawing;
  return (
    <svg
      class={`graph-picture ${fitted ? 'is-fitted' : ''}`}
      role="group"
      aria-label="Blocks"
      viewBox={`0 0 ${width} ${height}`}
      style={{ '--width': width, '--height': height }}
    >
      {flow.blocks.map((block, index) => {
        const { x = 0, y = 0, width = 0, height = 0 } = drawing.nodes[index] ?? {};
        const exits = flow.edges.some(({ from }) => from === index);
        return (
          <g
            key={index}
            class={`graph-block graph-${block.change}`}
            transform={`translate(${x - width / 2} ${y - height / 2})`}
            role="button"
            tabindex={0}
            aria-pressed={isLit(block)}
            onClick={() => light(block)}
            onKeyDown={({ key }) => ['Enter', ' '].includes(key) && light(block)}
          >
            <title>{describe(flow, block)}</title>
            <rect width={width} height={height} rx={6} />
            <text class="graph-name" x={8} y={16}>
              {captionOf(block)}
            </text>
            <text x={8} y={31}>
              {describeSize(block)} {!exits && block.end}
            </text>
            <text x={8} y={45}>
              {describeSource(block)}
            </text>
          </g>
        );
      })}
      <Edges flow={flow} drawing={drawing} />
    </svg>
  );
}
