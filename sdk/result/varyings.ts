// One stage's outputs against the next one's inputs, by Direct3D 12's rules.

import type { EntrySignatures, SignatureElement } from '../../schema/signatures.ts';
import { describeElement, streamsOf } from '../tables/signatures.ts';
import type { CompiledEntry } from './entries.ts';

/** A fault, and the semantic or resource that it is about. */
export type Fault = [name: string, message: string];

/** One register of an element. */
interface Row {
  name: string;
  key: string;
  register: number | null;
  element: SignatureElement;
}

/** A stage gets these even if none before it writes them. */
const supplied = new Set([
  'IsFrontFace',
  'SampleIndex',
  'Coverage',
  'InnerCoverage',
  'Barycentrics',
  'ViewID',
  'ShadingRate',
  'RenderTargetArrayIndex',
  'ViewPortArrayIndex',
  'OutputControlPointID',
  'DomainLocation',
  'GSInstanceID',
]);

export function signaturesIn({ entry, trace }: CompiledEntry): EntrySignatures {
  const { name } = entry;
  return trace.signatures?.entries[0] ?? { name, inputs: [], outputs: [], patchConstants: [] };
}

function rowsOf(elements: SignatureElement[]): Row[] {
  return elements.flatMap((element) =>
    element.indices.map((index, row) => ({
      name: element.semantic + (index || ''),
      key: `${element.semantic.toUpperCase()} ${index}`,
      register: element.register === null ? null : element.register + row,
      element,
    })),
  );
}

const typeOf = (element: SignatureElement): string => describeElement(element).type;

/** A signature has no bool: it is passed as a uint. */
const storedType = ({ type }: SignatureElement): string => (type === 'bool' ? 'uint' : type);

function compare(
  from: CompiledEntry,
  to: CompiledEntry,
  written: SignatureElement[],
  read: SignatureElement[],
): Fault[] {
  const [writer, reader] = [from.entry.name, to.entry.name];
  const outputs = new Map(rowsOf(written).map((row) => [row.key, row]));
  const makesPrimitives = ['geometry', 'mesh'].includes(from.entry.stage);
  const faults: Fault[] = [];
  const moved: Fault[] = [];
  for (const { name, key, register, element: input } of rowsOf(read)) {
    const source = outputs.get(key);
    const { systemValue, mask, used } = input;
    if (!source) {
      if (systemValue === 'PrimitiveID' ? !makesPrimitives : supplied.has(systemValue ?? ''))
        continue;
      faults.push([
        name,
        `${reader} ${used ? 'reads' : 'takes'} ${name}, which ${writer} does not write.`,
      ]);
      continue;
    }
    const output = source.element;
    const unwritten = [...used]
      .map((letter) => mask.indexOf(letter))
      .filter((index) => !output.used.includes(output.mask[index] ?? '-'));
    if (storedType(input) !== storedType(output) || mask.length > output.mask.length) {
      faults.push([
        name,
        `${reader} takes ${name} as ${typeOf(input)}, and ${writer} writes it as ${typeOf(output)}.`,
      ]);
    } else if (unwritten.length > 0) {
      const letters = unwritten.map((index) => 'xyzw'[index]).join('');
      faults.push([
        name,
        `${reader} reads ${name}.${letters}, which ${writer} declares and never writes.`,
      ]);
    } else if (
      register !== null &&
      source.register !== null &&
      (register !== source.register || mask[0] !== output.mask[0])
    ) {
      moved.push([
        name,
        `${writer} writes ${name} to register ${source.register}.${output.mask}, and ${reader} takes it from ${register}.${mask}. Declare the same members in the same order.`,
      ]);
    }
  }
  const isPosition = ({ systemValue }: SignatureElement): boolean => systemValue === 'Position';
  if (to.entry.stage === 'pixel' && ![...written, ...read].some(isPosition))
    faults.push([
      'SV_Position',
      `${writer} does not write SV_Position, which the rasterizer needs.`,
    ]);
  // A mesh shader is linked by name alone. Elsewhere, a missing member moves those after it too.
  return from.entry.stage === 'mesh' || faults.length > 0 ? faults : moved;
}

export function compareStages(from: CompiledEntry, to: CompiledEntry): Fault[] {
  const [before, after] = [signaturesIn(from), signaturesIn(to)];
  if (from.entry.stage === 'mesh')
    return compare(from, to, [...before.outputs, ...before.patchConstants], after.inputs);
  // The host chooses which of a geometry shader's streams is drawn, so one that fits will do.
  const [faults = compare(from, to, [], after.inputs)] = streamsOf(before)
    .map((written) => compare(from, to, written, after.inputs))
    .sort((a, b) => a.length - b.length);
  if (from.entry.stage !== 'hull') return faults;
  return [...faults, ...compare(from, to, before.patchConstants, after.patchConstants)];
}
