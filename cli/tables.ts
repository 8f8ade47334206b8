// The tables of a run's result, as plain text.

import {
  describeBits,
  describeElement,
  describeExtent,
  describeRegisters,
  layoutsOf,
  listMembers,
  parameterNames,
  registerLetters,
  sharedStructs,
  thirdSignature,
  type Binding,
  type Flags,
  type Layout,
  type RootSignature,
  type SignatureElement,
  type Trace,
} from '../sdk/node.ts';
import { table } from './text.ts';

function formatBindings(bindings: Binding[]): string[] {
  const rows = bindings.map((binding) => [
    binding.name,
    binding.class,
    binding.type ?? binding.kind,
    binding.format ?? '',
    binding.register === null
      ? 'not assigned'
      : `${registerLetters[binding.class]}${binding.register}`,
    String(binding.space),
    String(binding.count ?? 'unbounded'),
    [binding.implicit && 'implicit', binding.counter && 'counter'].filter(Boolean).join(', '),
  ]);
  if (rows.length === 0) return ['Bindings: none'];
  return [
    'Bindings',
    ...table([['Name', 'Class', 'Type', 'Format', 'Register', 'Space', 'Count'], ...rows]),
  ];
}

function formatHeap(heap: Trace['heap'] = []): string[] {
  if (heap.length === 0) return [];
  const rows = heap.map((access) => [
    access.name,
    access.type ?? access.kind,
    `${access.heap}[${access.index ?? '…'}]`,
    access.nonUniform ? 'no' : 'yes',
    String(access.line ?? ''),
  ]);
  return [
    'From the descriptor heaps',
    ...table([['Name', 'Type', 'Access', 'Uniform', 'Line'], ...rows]),
  ];
}

function formatLayout(layout: Layout): string[] {
  const { kind, buffer } = layout;
  const rows = listMembers(buffer.members).map(([member, depth]) => [
    '  '.repeat(depth) + member.name,
    String(member.offset),
    String(member.size),
    member.type,
    member.stride !== undefined && member.count !== 1
      ? `stride ${member.stride}`
      : describeBits(member),
  ]);
  const type = kind !== 'cbuffer' && buffer.type ? `${buffer.type}, ` : '';
  return [
    `${kind} ${buffer.name}: ${type}${describeExtent(layout)}`,
    ...(rows.length > 0 ? table([['Member', 'Offset', 'Size', 'Type'], ...rows]) : []),
  ];
}

function formatFlags({ module, features, set }: Flags): string[] {
  return [
    `Flags: module ${module}, features ${features}`,
    ...set.flatMap(({ name, causes }) => [
      `  ${name}`,
      ...causes
        .slice(0, 3)
        .map(({ text, line }) => `    ${line === null ? '' : `line ${line}: `}${text}`),
      ...(causes.length > 3 ? [`    and ${causes.length - 3} more (see --json)`] : []),
    ]),
  ];
}

function formatUnused({ unused }: Trace): string[] {
  if (unused.length === 0) return [];
  const rows = unused.map((one) => [one.name, one.class, one.type ?? '', one.pass]);
  return ['Declared and dropped', ...table([['Name', 'Class', 'Type', 'Dropped by'], ...rows])];
}

function formatElements(title: string, verb: string, elements: SignatureElement[]): string[] {
  if (elements.length === 0) return [];
  const rows = elements.map((element) => {
    const { semantic, type, registers, interpolation } = describeElement(element);
    return [semantic, type, registers, element.mask, element.used || '-', interpolation];
  });
  const last = rows.some((row) => row.at(-1)) ? 'Interpolation' : '';
  return [title, ...table([['Semantic', 'Type', 'Register', 'Mask', verb, last], ...rows])];
}

function formatSignatures({ signatures, options }: Trace): string[][] {
  return (signatures?.entries ?? []).flatMap(({ name, inputs, outputs, patchConstants }) => [
    formatElements(`Inputs of ${name}`, 'Read', inputs),
    formatElements(`Outputs of ${name}`, 'Written', outputs),
    formatElements(`${thirdSignature(options?.profile)} of ${name}`, 'Used', patchConstants),
  ]);
}

function formatRoot(root: RootSignature, bindings: Binding[]): string[] {
  const { entry, version, words, flags, parameters, samplers, unmatched, missingFlags } = root;
  const names = (indexes: number[]): string =>
    indexes.map((index) => bindings[index]?.name || 'unnamed').join(', ');
  const rows = [...parameters, ...samplers].flatMap(({ type, visibility, words, ranges }, slot) => {
    const head = [
      slot < parameters.length ? String(slot) : '',
      parameterNames[type],
      visibility,
      String(words),
    ];
    if (ranges.length === 0) return [head];
    return ranges.map((range, index) => [
      ...head.map((cell) => (index === 0 ? cell : '')),
      describeRegisters(range),
      names(range.bindings) || '-',
      range.settings.join(', '),
    ]);
  });
  const headings = [
    'Slot',
    'Parameter',
    'Visibility',
    'Words',
    'Registers',
    'Bindings',
    'Settings',
  ];
  return [
    `Root signature${entry && ` of ${entry}`}: version ${version}, ${words} of 64 words`,
    ...(flags.length > 0 ? [`  Flags: ${flags.join(', ')}`] : []),
    ...(rows.length > 0 ? table([headings, ...rows]) : []),
    ...(unmatched.length > 0 ? [`  Not provided: ${names(unmatched)}`] : []),
    ...(missingFlags ? [`  Missing flags: ${missingFlags.join(', ')}`] : []),
  ];
}

/** Each section is a list of lines, which may be empty. */
export function formatTables(trace: Trace): string[][] {
  return [
    formatBindings(trace.bindings),
    formatHeap(trace.heap),
    formatUnused(trace),
    ...layoutsOf(trace).map(formatLayout),
    sharedStructs(trace).map(({ text }) => text),
    ...formatSignatures(trace),
    ...trace.rootSignatures.map((root) => formatRoot(root, trace.bindings)),
    formatFlags(trace.flags),
    trace.tablesNote ? [trace.tablesNote] : [],
  ];
}
