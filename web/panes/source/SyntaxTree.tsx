// The tree of each of the user's declarations, beside the methods that Clang makes for their resource types.

import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { syntaxTree, type Ast, type AstNode, type ResourceMethod } from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { useQuery } from '../../state/index.ts';
import type { PaneProps } from '../pane.ts';
import { Rows } from './Rows.tsx';

// Deeper nodes would leave no room for their text.
const deepestIndent = 24;

interface FoldProps {
  summary: ComponentChildren;
  startOpen?: boolean;
  /** Called only while it is open. */
  children: () => ComponentChildren;
}

function Fold({ summary, startOpen = false, children }: FoldProps): VNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <details
      class="source-fold"
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary class="mono">{summary}</summary>
      {open && children()}
    </details>
  );
}

function Label({ kind, detail, type }: AstNode): VNode {
  return (
    <>
      <span class="source-kind">{kind}</span> <strong>{detail}</strong>{' '}
      <span class="muted">{type}</span>
    </>
  );
}

function Nodes({ nodes }: { nodes: AstNode[] }): VNode {
  return (
    <Rows items={nodes}>
      {(node) => (
        <span style={{ paddingLeft: `${Math.min(node.depth, deepestIndent) * 0.8}rem` }}>
          <Label {...node} />
        </span>
      )}
    </Rows>
  );
}

function Method({ signature, used, body }: ResourceMethod): VNode {
  if (!used) return <div class="source-unused mono muted">{signature}</div>;
  const summary = (
    <>
      {signature} <span class="chip ok">used</span>
    </>
  );
  return <Fold summary={summary}>{() => <Nodes nodes={body} />}</Fold>;
}

function Columns({ nodes, resourceTypes }: Ast): VNode {
  const roots = useMemo(
    () => nodes.flatMap((node, at) => (node.depth === 0 ? [{ node, at }] : [])),
    [nodes],
  );
  return (
    <div class="source-columns">
      <div>
        <h3>Your declarations</h3>
        {roots.length === 0 && <p class="empty">There are none.</p>}
        {roots.map(({ node, at }, index) => (
          <Fold
            key={`${index} ${node.detail}`}
            summary={<Label {...node} />}
            startOpen={index === roots.length - 1}
          >
            {() => <Nodes nodes={nodes.slice(at, roots[index + 1]?.at)} />}
          </Fold>
        ))}
      </div>
      {resourceTypes.length > 0 && (
        <div>
          <h3>Methods that Clang makes</h3>
          {resourceTypes.map(({ name, methods }, index) => (
            <Fold key={name} summary={<strong>{name}</strong>} startOpen={index === 0}>
              {() =>
                methods
                  .toSorted((a, b) => Number(b.used) - Number(a.used))
                  .map((method) => <Method key={method.signature} {...method} />)
              }
            </Fold>
          ))}
        </div>
      )}
    </div>
  );
}

export function SyntaxTree({ run }: PaneProps): VNode {
  const ast = useQuery((signal) => syntaxTree(run, signal), [run]);
  return <Answer query={ast}>{(value) => <Columns {...value} />}</Answer>;
}
