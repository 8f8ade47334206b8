// The tables of a run's result, as plain text.

import {
  describeBits,
  describeElement,
  describeExtent,
  describeRegisters,
  describeState,
  elementLists,
  layoutsOf,
  listMembers,
  parameterNames,
  registerLetters,
  sharedStructs,
  type Binding,
  type ElementList,
  type EntrySignatures,
  type Flags,
  type Layout,
  type RootSignature,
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

function formatElements(name: string, { title, verb, elements }: ElementList): string[] {
  const rows = elements.map((element) => {
    const { semantic, type, registers, interpolation } = describeElement(element);
    return [semantic, type, registers, element.mask, element.used || '-', interpolation];
  });
  const last = rows.some((row) => row.at(-1)) ? 'Interpolation' : '';
  const headings = [
    'Semantic',
    'Type',
    'Register',
    'Mask',
    verb === 'read' ? 'Read' : 'Written',
    last,
  ];
  return [`${title} of ${name}`, ...table([headings, ...rows])];
}

function formatSignatures(entry: EntrySignatures): string[][] {
  const { name, state } = entry;
  return [
    state ? [`The ${state.stage} shader ${name}`, ...table(describeState(state))] : [],
    ...elementLists(entry).map((list) => formatElements(name, list)),
  ];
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
    sharedStructs(layoutsOf(trace)).map(({ text }) => text),
    ...(trace.signatures?.entries ?? []).flatMap(formatSignatures),
    ...trace.rootSignatures.map((root) => formatRoot(root, trace.bindings)),
    formatFlags(trace.flags),
    trace.tablesNote ? [trace.tablesNote] : [],
  ];
}
