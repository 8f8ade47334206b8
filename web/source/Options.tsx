// The options: profile, entry and level as controls, the rest as text, and what the run made of them.

import { useSignal } from '@preact/signals';
import type { TargetedClipboardEvent, VNode } from 'preact';
import { quoteArguments, splitArguments } from '../../sdk/browser.ts';
import { CopyButton } from '../components/CopyButton.tsx';
import { adoptCommandLine } from '../session/command-line.ts';
import { onlyOptions, optionValue, withOption, withoutOption } from '../session/options.ts';
import { args, files, run, setOptions, typed } from '../state/index.ts';
import { CompilerMenu } from './CompilerMenu.tsx';

const controlled = ['-T', '-E', '-O'] as const;

interface Binding {
  value: string;
  onInput: (event: { currentTarget: { value: string } }) => void;
}

const stages = { cs: 'Compute', vs: 'Vertex', ps: 'Pixel', lib: 'Library' };
const profilesOf = (stage: string): string[] =>
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    .slice(stage === 'lib' ? 3 : 0)
    .map((minor) => `${stage}_6_${minor}`);

function FreeOptions(): VNode {
  // While the field has the focus it keeps what was typed, however that splits.
  const typing = useSignal<{ text: string; kept: string[] } | undefined>(undefined);
  const change = (text: string): void => {
    const kept = typing.value?.kept ?? onlyOptions(args.value, ...controlled);
    const words = splitArguments(text);
    const given = controlled.filter((name) => optionValue(words, name) !== undefined);
    setOptions([...withoutOption(kept, ...given), ...words]);
    typing.value = { text, kept };
  };
  const paste = (event: TargetedClipboardEvent<HTMLInputElement>): void => {
    event.preventDefault();
    const field = event.currentTarget;
    // The field would lose the line ends, and keep the marks with which a shell goes on past them.
    const text = (event.clipboardData?.getData('text') ?? '').replace(/[\\^`]?\r?\n/g, ' ');
    field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
    change(field.value);
    void adoptCommandLine(splitArguments(text)).then((done) => done && (typing.value = undefined));
  };
  return (
    <label class="option option-free">
      <span>More options</span>
      <input
        class="input mono"
        placeholder="such as -D NAME=1, or a whole dxc line"
        spellcheck={false}
        autocapitalize="off"
        value={typing.value?.text ?? quoteArguments(withoutOption(args.value, ...controlled))}
        onInput={(event) => typed(() => change(event.currentTarget.value))}
        onPaste={paste}
        onBlur={() => (typing.value = undefined)}
      />
    </label>
  );
}

function CommandLine(): VNode {
  const options = run.value?.trace.options;
  const inferred = options?.inferred ?? [];
  const compiler = run.value?.trace.compiler;
  const choice = compiler ? [`--compiler=path/to/${compiler.kind}`] : [];
  const line = quoteArguments(['dxstep', files.value[0]?.name ?? '', ...args.value, ...choice]);
  return (
    <details class="command">
      <summary>
        Command line
        {inferred.length > 0 && (
          <>
            {' · inferred '}
            <code>{inferred.map(({ option }) => option).join(' ')}</code>
          </>
        )}
      </summary>
      <div class="stack">
        <div class="row">
          <pre class="code grow">{line}</pre>
          <CopyButton class="button small" text={() => line}>
            Copy
          </CopyButton>
        </div>
        {inferred.map(({ option, reason }) => (
          <p key={option}>
            <code>{option}</code>: {reason}
          </p>
        ))}
        {options?.language === 'hlsl' && (
          <p>
            {compiler?.name ?? 'Clang'} was given{' '}
            <code>{quoteArguments((compiler ?? options).args)}</code>
          </p>
        )}
      </div>
    </details>
  );
}

export function Options(): VNode {
  const used = run.value?.trace.options;
  const bind = (name: (typeof controlled)[number]): Binding => ({
    value: optionValue(args.value, name) ?? '',
    onInput: ({ currentTarget }): void =>
      typed(() => setOptions(withOption(args.value, name, currentTarget.value.trim()))),
  });
  const auto = (name: (typeof controlled)[number], value: string | null | undefined): string =>
    value && optionValue(args.value, name) === undefined ? `auto: ${value}` : 'auto';
  const profile = optionValue(args.value, '-T');
  const level = used?.optimization ?? null;

  return (
    <div class="options">
      <label class="option">
        <span>Profile</span>
        <select class="input" {...bind('-T')}>
          <option value="">{auto('-T', used?.profile)}</option>
          {profile && !Object.keys(stages).flatMap(profilesOf).includes(profile) && (
            <option value={profile}>{profile}</option>
          )}
          {Object.entries(stages).map(([stage, title]) => (
            <optgroup key={stage} label={title}>
              {profilesOf(stage).map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      </label>
      <label class="option">
        <span>Entry</span>
        <input
          class="input"
          placeholder={auto('-E', used?.entry)}
          spellcheck={false}
          autocapitalize="off"
          list="entry-points"
          {...bind('-E')}
        />
      </label>
      <datalist id="entry-points">
        {used?.entryPoints.map(({ name, stage }, at) => (
          <option key={at} value={name} label={stage} />
        ))}
      </datalist>
      <label class="option">
        <span>Optimization</span>
        <select class="input" {...bind('-O')}>
          <option value="">{auto('-O', level === null ? null : `-O${level}`)}</option>
          {['d', '0', '1', '2', '3'].map((value) => (
            <option key={value} value={value}>
              -O{value}
            </option>
          ))}
        </select>
      </label>
      <FreeOptions />
      <CompilerMenu />
      <CommandLine />
    </div>
  );
}
