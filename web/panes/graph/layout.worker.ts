// Lays a graph out with dagre, away from the page's thread.

import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import type { Drawing, Shapes } from './layout.ts';

function draw({ across, boxes, links }: Shapes): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const rankdir = across ? 'LR' : 'TB';
  graph.setGraph({
    rankdir,
    nodesep: 14,
    edgesep: 12,
    ranksep: across ? 26 : 40,
    marginx: 6,
    marginy: 6,
  });
  const nodes = boxes.map((size, index) => {
    const node = { x: 0, y: 0, ...size };
    graph.setNode(String(index), node);
    return node;
  });
  const edges = links.map(({ from, to, ...size }) => {
    const edge = { x: 0, y: 0, points: [], labelpos: 'c' as const, ...size };
    graph.setEdge(String(from), String(to), edge);
    return edge;
  });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, nodes, edges };
}

onmessage = ({ data }: MessageEvent<Shapes>): void => postMessage(draw(data));
