// Edits the pipeline: turn passes off, reorder the back end, or type a list. All of it is kept in the options.

import './pipeline.css';
import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import { isBuiltInRun, type EngineInfo, type Run } from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Icon } from '../../components/Icon.tsx';
import {
  optionValue,
  skippedPasses,
  withOption,
  withoutOption,
  withSkipped,
} from '../../session/options.ts';
import { args, extras, setExtra, setOptions, typed, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { backendOrder, completions, withBackendOrder } from './list.ts';

function usualList({ trace: { options } }: Run): string {
  if (options?.language !== 'hlsl') return 'backend';
  return `default<O${options.optimization ?? 3}>,backend`;
}

function setList(list: string, run: Run): void {
  const fromRunLine = run.trace.options?.inferred.some(({ option }) => option.includes('passes'));
  const isUsual = list === usualList(run) && !fromRunLine;
  setOptions(withOption(args.value, '--passes', isUsual ? '' : list));
}

function ListField({ list, names, run }: { list: string; names: string[]; run: Run }): VNode {
  // A list that has not been run yet is kept too.
  const { pipeline } = extras.value;
  const text = typeof pipeline === 'string' ? pipeline : list;
  const setText = (next?: string): void => setExtra('pipeline', next === list ? undefined : next);
  const reset = (): void => {
    setText();
    setOptions(withoutOption(args.value, '--passes', '--skip'));
  };
  const edited = args.value.length !== withoutOption(args.value, '--passes', '--skip').length;
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        typed(() => {
          setText();
          setList(text.trim(), run);
        });
      }}
    >
      <label class="field pipeline-list">
        Passes
        <input
          class="input mono grow"
          list="pipeline-names"
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          value={text}
          onInput={(event) => typed(() => setText(event.currentTarget.value))}
        />
      </label>
      <datalist id="pipeline-names">
        {completions(text, names).map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      <button type="submit" class="button" disabled={text === list}>
        Run this list
      </button>
      <button
        type="button"
        class="button"
        disabled={!edited && text === list}
        onClick={() => batch(reset)}
      >
        Reset
      </button>
    </form>
  );
}

function Switch({ pass }: { pass: string }): VNode {
  return (
    <label class="pipeline-switch" title={pass}>
      <input
        type="checkbox"
        checked={!skippedPasses(args.value).includes(pass)}
        onChange={(event) =>
          setOptions(withSkipped(args.value, pass, !event.currentTarget.checked))
        }
      />
      <span>{pass}</span>
    </label>
  );
}

function Editor({ run, info }: { run: Run; info: EngineInfo }): VNode {
  const { options, steps } = run.trace;
  const ranWithList = optionValue(run.request.args ?? [], '--passes') !== undefined;
  const list =
    optionValue(args.value, '--passes') ?? (ranWithList ? null : options?.passes) ?? usualList(run);
  const order = backendOrder(list, info.backend) ?? [];
  const swap = (from: number, to: number): void => {
    const [a, b] = [order[from], order[to]];
    if (a && b) setList(withBackendOrder(list, order.with(from, b).with(to, a), info.backend), run);
  };
  const others = new Set([
    ...steps
      .filter(({ stage }) => stage === 'optimizer' || stage === 'backend')
      .map(({ pass }) => pass),
    ...skippedPasses(args.value),
  ]);
  for (const pass of [...order, 'dxstep-edit']) others.delete(pass);

  return (
    <div class="stack">
      <ListField list={list} names={info.passes} run={run} />
      {order.length > 0 && <h3>Back end, in order</h3>}
      <ol class="pipeline-passes">
        {order.map((pass, at) => (
          <li key={`${pass} ${order.slice(0, at).filter((other) => other === pass).length}`}>
            <Switch pass={pass} />
            {(['up', 'down'] as const).map((way) => (
              <button
                key={way}
                type="button"
                class="button small quiet"
                aria-label={`Run ${pass} ${way === 'up' ? 'earlier' : 'later'}`}
                onClick={() => swap(at, way === 'up' ? at - 1 : at + 1)}
              >
                <Icon name={way} />
              </button>
            ))}
          </li>
        ))}
      </ol>
      {others.size > 0 && <h3>Other passes of this run</h3>}
      <ul class="pipeline-passes">
        {[...others].sort().map((pass) => (
          <li key={pass}>
            <Switch pass={pass} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Pipeline({ run }: PaneProps): VNode {
  const info = useQuery(() => run.engine.info(), []);
  return <Answer query={info}>{(value) => <Editor run={run} info={value} />}</Answer>;
}

export default {
  id: 'pipeline',
  title: 'Pipeline',
  available: ({ trace }) => trace.options !== null && isBuiltInRun(trace),
  component: Pipeline,
} satisfies Pane;
