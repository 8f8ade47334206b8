// The mesh, the other shader, and a field for each member of the cbuffers.

import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import {
  meshNames,
  partnersOf,
  type Drawing,
  type InputControl,
  type MeshName,
  type Run,
} from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { clock, playing } from '../../session/drawing.ts';
import { save, saved } from '../../session/run-settings.ts';
import { PlayButton } from '../../steps/Preview.tsx';

interface NumberProps {
  label: string;
  value: number;
  whole: boolean;
  onChange: (value: number) => void;
}

function NumberField({ label, value, whole, onChange }: NumberProps): VNode {
  // A slider whose range followed its value would run away from the pointer.
  const reach = useRef({ least: 0, most: whole ? 8 : 1 });
  const { least, most } = reach.current;
  if (value > most || (value === most && !reach.current.least && most === 1))
    reach.current.most = Math.ceil(2 * value);
  if (value < least) reach.current.least = Math.floor(2 * value);
  const onInput = ({ currentTarget }: Event): void => {
    const next = (currentTarget as HTMLInputElement).valueAsNumber;
    if (Number.isFinite(next)) onChange(next);
  };
  const step = whole ? 1 : 0.01;
  return (
    <span class="control-number">
      <input
        type="range"
        aria-label={label}
        min={reach.current.least}
        max={reach.current.most}
        step={step}
        value={value}
        onInput={onInput}
      />
      <input
        class="input"
        type="number"
        aria-label={`${label}, as a number`}
        step={whole ? 1 : 'any'}
        value={value}
        onChange={onInput}
      />
    </span>
  );
}

const toHex = (values: number[]): string =>
  `#${values
    .slice(0, 3)
    .map((value) =>
      Math.round(Math.min(Math.max(value, 0), 1) * 255)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;

const fromHex = (hex: string): number[] =>
  [1, 3, 5].map((at) => Number((parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(3)));

function Fields({ control }: { control: InputControl }): VNode {
  const { name, kind } = control;
  const moves = playing.value && name === clock.value?.name;
  const chosen = moves ? undefined : saved.value.values?.[name];
  const values = control.values.map((text, index) => chosen?.[index] ?? (Number(text) || 0));
  const set = (next: number[]): void => {
    if (moves) playing.value = false;
    save({ values: { ...saved.peek().values, [name]: next } });
  };
  const field = (value: number, index: number): VNode | false => {
    const label =
      values.length > 1 ? `${name}.${(kind === 'color' ? 'rgba' : 'xyzw')[index]}` : name;
    const onChange = (next: number): void => set(values.with(index, next));
    if (kind === 'color' && index < 3) return false;
    return kind === 'flag' ? (
      <input
        key={index}
        type="checkbox"
        aria-label={label}
        checked={value !== 0}
        onChange={(event) => onChange(Number(event.currentTarget.checked))}
      />
    ) : (
      <NumberField
        key={index}
        label={label}
        value={value}
        whole={kind === 'integer'}
        onChange={onChange}
      />
    );
  };
  return (
    <div class="control-fields">
      {kind === 'color' && (
        <input
          type="color"
          aria-label={name}
          value={toHex(values)}
          onInput={(event) => set([...fromHex(event.currentTarget.value), ...values.slice(3)])}
        />
      )}
      {values.map(field)}
      {name === clock.value?.name && <PlayButton />}
    </div>
  );
}

export function Controls({ run, drawing }: { run: Run; drawing: Drawing }): VNode {
  const { mesh, values, images } = saved.value;
  const partners = partnersOf(run);
  return (
    <div class="run-controls">
      {drawing.draw?.mesh && (
        <label>
          <span>Mesh</span>
          <select
            class="input"
            value={mesh ?? drawing.draw.mesh}
            onChange={(event) => save({ mesh: event.currentTarget.value as MeshName })}
          >
            {meshNames.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {partners.length > 0 && (
        <label>
          <span>Drawn with</span>
          <select
            class="input"
            value={drawing.draw?.entries[1] ?? ''}
            onChange={(event) => save({ partner: event.currentTarget.value })}
          >
            <option value="">no {partners[0]?.stage} shader</option>
            {partners.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {drawing.controls.map((control) => (
        <div key={control.name} data-control={control.name}>
          <span class="mono">{control.name}</span>
          <Fields control={control} />
        </div>
      ))}
      {(mesh ?? values ?? images) && (
        <p>
          <Action onClick={() => save({ mesh: undefined, values: undefined, images: undefined })}>
            Reset the controls
          </Action>
        </p>
      )}
    </div>
  );
}
