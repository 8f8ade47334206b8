// `dxstep link-check` in the page: the chosen stages against each other and their root signature.

import type { VNode } from 'preact';
import {
  checkLinkage,
  defaultChain,
  pipelineStages,
  type CompiledEntry,
  type EntryPoint,
  type Linkage,
} from '../../../sdk/browser.ts';
import { CopyButton } from '../../components/CopyButton.tsx';
import { Notice } from '../../components/Notice.tsx';
import { Parameters } from '../root-signature/Parameters.tsx';
import type { Column } from './entries.ts';
import { Place } from './Place.tsx';
import { save, settings } from './settings.ts';

/** `entries` with `added`, less those that cannot be in one pipeline with it. */
function including(entries: EntryPoint[], added: EntryPoint): EntryPoint[] {
  const chains = pipelineStages
    .filter((stages) => stages.includes(added.stage))
    .map((stages) =>
      stages.flatMap((stage) => [added, ...entries].find((one) => one.stage === stage) ?? []),
    );
  return chains.sort((a, b) => b.length - a.length)[0] ?? [];
}

/** The entry points that the user chose, or else a pipeline around the one named `own`. */
export function chainOf(entries: EntryPoint[], own: string | null | undefined): EntryPoint[] {
  const chosen = entries.filter(({ name }) => settings.value.chain?.includes(name));
  return chosen.length > 0
    ? chosen.reduce(including, [])
    : defaultChain(
        entries,
        entries.find(({ name }) => name === own),
      );
}

function Outcome({ stages }: { stages: CompiledEntry[] }): VNode {
  const { ok, problems, rootSignatureOf, suggestedRootSignature }: Linkage = checkLinkage(stages);
  const names = stages.map(({ entry }) => entry.name).join(', ');
  const owners = stages.filter(({ trace }) => trace.rootSignatures.length > 0);
  const fits = [
    stages.length > 1 && 'each other',
    rootSignatureOf !== null && 'the root signature',
  ].filter(Boolean);
  return (
    <>
      {ok && fits.length > 0 && (
        <Notice kind="ok">
          {names} {stages.length > 1 ? 'fit' : 'fits'} {fits.join(' and ')}.
        </Notice>
      )}
      {!ok && (
        <Notice kind="warning">
          <ul class="result-problems">
            {problems.map((problem, index) => (
              <li key={index}>
                {problem.message} <Place at={problem}>{`Line ${problem.line}`}</Place>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {owners.map(({ entry, trace: { rootSignatures, bindings } }) => (
        <details key={entry.name}>
          <summary>
            The root signature, as {entry.name} sees it ({rootSignatures[0]!.words} of 64 words)
          </summary>
          <div
            class="result-scroll"
            tabIndex={0}
            role="group"
            aria-label={`The root signature of ${entry.name}`}
          >
            <Parameters root={rootSignatures[0]!} bindings={bindings} />
          </div>
        </details>
      ))}
      {suggestedRootSignature && (
        <>
          <div class="row">
            <p>
              There is no root signature. This one fits, with{' '}
              <code>[RootSignature(ROOT_SIGNATURE)]</code> before {names}.
            </p>
            <CopyButton class="button small result-end" text={() => suggestedRootSignature.source}>
              Copy root signature
            </CopyButton>
          </div>
          <pre class="code">{suggestedRootSignature.source}</pre>
        </>
      )}
    </>
  );
}

export function LinkCheck({ columns, chain }: { columns: Column[]; chain: EntryPoint[] }): VNode {
  const chosen = chain.flatMap((entry) => columns.find((column) => column.entry === entry) ?? []);
  const stages = chosen.flatMap(({ compiled }) => compiled ?? []);
  const stale = chosen.some((column) => column.stale);
  const toggle = (entry: EntryPoint): void => {
    const next = chain.includes(entry)
      ? chain.filter((one) => one !== entry)
      : including(chain, entry);
    if (next.length > 0) save({ chain: next.map(({ name }) => name) });
  };
  return (
    <section class="stack" data-part="link-check" aria-busy={stale}>
      <div class="row">
        <h3>{columns.length > 1 ? 'Link check' : 'Root signature'}</h3>
        {columns.length > 1 && (
          <div class="row" role="group" aria-label="The stages to check together">
            {columns.map(({ entry }) => (
              <button
                key={entry.name}
                type="button"
                class="button small mono"
                title={entry.stage}
                aria-pressed={chain.includes(entry)}
                onClick={() => toggle(entry)}
              >
                {entry.name}
              </button>
            ))}
          </div>
        )}
      </div>
      <div class={stale ? 'stack is-stale' : 'stack'}>
        {stages.length === chain.length ? (
          <Outcome stages={stages} />
        ) : (
          <p class="muted">
            {chosen.find(({ refusal }) => refusal)?.refusal ??
              'The stages are not all compiled yet.'}
          </p>
        )}
      </div>
    </section>
  );
}
