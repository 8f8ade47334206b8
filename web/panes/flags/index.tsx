// The shader flags with their causes, what the selected step changed, and where DXC would differ.

import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Flag, FlagMasks, Flags, Run } from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { highlight, removalOf, stepIndex, useQuery, type RemovedRow } from '../../state/index.ts';
import { RemovedBy } from '../bindings/RemovedBy.tsx';
import { StepTables } from '../bindings/StepTables.tsx';
import type { Pane, PaneProps } from '../pane.ts';
import { Causes } from './Causes.tsx';
import './flags.css';

function Masks({ now, was = now }: { now: FlagMasks; was?: FlagMasks }): VNode {
  return (
    <>
      {(['module', 'features'] as const).map((word) => (
        <span key={word} data-mask={word}>
          <span class="muted">{word === 'module' ? 'Module' : 'Features'} </span>
          <code class={now[word] === was[word] ? 'flags-mask' : 'flags-mask is-changed'}>
            {now[word]}
          </code>
          {now[word] !== was[word] && <span class="muted"> was {was[word]}</span>}
        </span>
      ))}
    </>
  );
}

interface ItemProps {
  flag: Flag;
  change?: 'added' | 'removed';
  badge?: VNode;
  removal?: RemovedRow;
  children?: ComponentChildren;
}

function Item({ flag, change, badge, removal, children }: ItemProps): VNode {
  const { name, moduleBit, featureBit, meaning, device } = flag;
  return (
    <li class="flags-item" data-flag={name}>
      <div class={change ? `row flags-head is-${change}` : 'row flags-head'}>
        <strong>{name}</strong>
        {change && <span class="visually-hidden">({change} by this step)</span>}
        {moduleBit !== null && <span class="chip">bit {moduleBit}</span>}
        {featureBit !== null && <span class="chip accent">feature bit {featureBit}</span>}
        {removal && <span class="chip">not in the result</span>}
        {badge}
      </div>
      {change !== 'removed' && (
        <p class="muted flags-note">
          {meaning}
          {removal && (
            <>
              {' '}
              The flag is <RemovedBy row={removal} />.
            </>
          )}
          {device && !removal && (
            <>
              {' '}
              Needs <code>{device}</code>.
            </>
          )}
        </p>
      )}
      {children}
    </li>
  );
}

function Differences({ run, flags: { dxc } }: { run: Run; flags: Flags }): VNode | null {
  if (!dxc?.differences.length) return null;
  return (
    <section class="flags-dxc">
      <div class="row flags-masks">
        <h3>By DXC’s rules</h3>
        <Masks now={dxc} />
      </div>
      <ul class="flags-list">
        {dxc.differences.map((flag) => (
          <Item
            key={flag.name}
            flag={flag}
            badge={<span class="chip warning">{flag.setBy === 'dxc' ? 'DXC' : 'LLVM'} only</span>}
          >
            <p class="flags-note">{flag.rule}</p>
            <Causes run={run} causes={flag.causes} />
          </Item>
        ))}
      </ul>
    </section>
  );
}

function Functions({ now, was }: { now: Flags; was: Flags }): VNode {
  const earlier = new Map(was.functions.map(({ name, module }) => [name, module]));
  return (
    <details>
      <summary>By function ({now.functions.length})</summary>
      <table class="table flags-functions">
        <TableHead columns={['Function', 'Module', 'Features', 'Flags']} />
        <tbody>
          {now.functions.map(({ name, module, features, set }, index) => (
            <tr key={index} class={(earlier.get(name) ?? module) === module ? '' : 'is-changed'}>
              <th scope="row" class="mono">
                {name}
              </th>
              <td class="mono">{module}</td>
              <td class="mono">{features}</td>
              <td>{set.join(', ')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

// Source lines cost a second run, which is not worth starting between two keystrokes.
const settleMs = 400;

function usePlacedFlags(run: Run): Flags | undefined {
  const step = stepIndex.value;
  const { value } = useQuery(
    async (signal) => {
      if (!run.isLocated) await new Promise((resolve) => setTimeout(resolve, settleMs));
      return { run, step, flags: (await run.tables(step, signal)).flags };
    },
    [run, step],
  );
  return value?.run === run && value.step === step ? value.flags : undefined;
}

function FlagsPane({ run }: PaneProps): VNode {
  const placed = usePlacedFlags(run);
  useEffect(() => () => highlight('flags'), []);
  return (
    <StepTables>
      {({ flags: unplaced }, { flags: was }) => {
        const flags = placed ?? unplaced;
        const has = ({ set }: Flags, flag: Flag): boolean =>
          set.some(({ name }) => name === flag.name);
        const cleared = was.set.filter((flag) => !has(flags, flag));
        return (
          <>
            <div class="row flags-masks">
              <Masks now={flags} was={was} />
              <span class="muted">
                {flags.from === 'metadata' ? 'as recorded' : 'by LLVM’s analysis, so far'}
              </span>
            </div>
            {flags.set.length + cleared.length === 0 ? (
              <p class="muted">No flag is set at this step.</p>
            ) : (
              <ul class="flags-list">
                {flags.set.map((flag) => (
                  <Item
                    key={flag.name}
                    flag={flag}
                    change={has(was, flag) ? undefined : 'added'}
                    removal={removalOf(
                      'flags',
                      unplaced.set.findIndex(({ name }) => name === flag.name),
                    )}
                  >
                    <Causes run={run} causes={flag.causes} />
                  </Item>
                ))}
                {cleared.map((flag) => (
                  <Item key={flag.name} flag={flag} change="removed" />
                ))}
              </ul>
            )}
            <Differences run={run} flags={flags} />
            {flags.functions.length > 1 && <Functions now={flags} was={was} />}
          </>
        );
      }}
    </StepTables>
  );
}

export default {
  id: 'flags',
  title: 'Shader flags',
  component: FlagsPane,
} satisfies Pane;
