// Where a graph's blocks and edges go. The library is downloaded with its worker, when a graph is first drawn.

import type { ControlFlow, FlowBlock, FlowEdge } from '../../../sdk/browser.ts';

interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Shapes {
  /** From left to right, and not downwards. */
  across: boolean;
  boxes: Size[];
  /** Each with the size of its label. */
  links: (Size & { from: number; to: number })[];
}

/** A place is that of a block's or a label's centre. */
export interface Drawing extends Size {
  nodes: (Point & Size)[];
  edges: (Point & { points: Point[] })[];
}

/** Past these, a layout takes seconds, so it waits to be asked for. */
const most = { blocks: 200, edges: 400 };

/** Of the monospaced type in graph.css. */
const letterWidth = 7.3;

const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

const signs = { kept: '', added: '+ ', removed: '− ' };

export const captionOf = ({ name, change }: FlowBlock): string => signs[change] + shorten(name, 26);

export const labelOf = ({ label }: FlowEdge): string => shorten(label, 14);

export function isTooLarge({ blocks, edges }: ControlFlow): boolean {
  return blocks.length > most.blocks || edges.length > most.edges;
}

// Most steps leave the graph's shape as it was.
let last: { key: string; drawing: Drawing } | undefined;

export async function layOut(
  { blocks, edges }: ControlFlow,
  across: boolean,
  signal: AbortSignal,
): Promise<Drawing> {
  const shapes: Shapes = {
    across,
    boxes: blocks.map((block) => ({
      width: Math.max(captionOf(block).length, 13) * letterWidth + 16,
      height: 52,
    })),
    links: edges.map((edge) => ({
      from: edge.from,
      to: edge.to,
      width: labelOf(edge).length * letterWidth,
      height: edge.label ? 14 : 0,
    })),
  };
  const key = JSON.stringify(shapes);
  if (last?.key === key) return last.drawing;
  signal.throwIfAborted();
  const worker = new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' });
  const drawing = await new Promise<Drawing>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Drawing>): void => resolve(data);
    worker.onerror = (event): void => {
      event.preventDefault();
      reject(new Error(`No graph was drawn. ${event.message || 'Its layout did not download.'}`));
    };
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    worker.postMessage(shapes);
  }).finally(() => worker.terminate());
  last = { key, drawing };
  return drawing;
}
