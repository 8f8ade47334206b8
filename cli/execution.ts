// A run of a shader and a search for a miscompile, as text for a person.

import {
  describeDifference,
  describeDoubt,
  type Access,
  type BufferState,
  type Debugged,
  type Execution,
  type MiscompileSearch,
  type ResultDifference,
} from '../sdk/node.ts';

const maxShown = 256;

export function printResult(json: boolean, result: object, text: string): void {
  const withoutBytes = (key: string, value: unknown): unknown =>
    key === 'bytes' ? undefined : value;
  console.log(json ? JSON.stringify(result, withoutBytes, 2) : text.trimEnd());
}

function formatNote({ message, irLine, source }: Execution['notes'][number]): string {
  if (source) return `${source.file}:${source.line}: ${message}`;
  return irLine === null ? message : `IR line ${irLine}: ${message}`;
}

function formatBuffer(buffer: BufferState): string[] {
  const { name, register, format, count, counter } = buffer;
  const values = buffer.values.slice(0, maxShown).map((value, index) => {
    if (buffer.undefined.includes(index)) return 'undefined';
    return buffer.racy.includes(index) ? `${value} (race)` : value;
  });
  const lines = [
    `${name} (${register}, ${format}${counter === null ? '' : `, counter ${counter}`})`,
  ];
  for (let first = 0; first < values.length; first += 8) {
    lines.push(`${String(first).padStart(6)}: ${values.slice(first, first + 8).join(', ')}`);
  }
  return count > values.length ? [...lines, `        and ${count - values.length} more`] : lines;
}

function formatAccess(access: Access): string {
  const { action, resource, register, offset, texel, reach, values } = access;
  const byte = action === 'counter' || offset === null ? '' : ` at byte ${offset}`;
  const where = texel ? `${byte} (texel ${texel.slice(0, 3).join(',')}, level ${texel[3]})` : byte;
  const fault = reach === 'in bounds' ? '' : ` (${reach})`;
  const message = `${action} ${resource} (${register ?? 'groupshared'})${where}: ${values.join(', ')}${fault}`;
  return formatNote({ ...access, message });
}

const pixelFates = {
  drawn: [],
  dropped: ['note: This pixel is discarded, or fails the depth test.'],
  uncovered: ['note: No triangle covers this pixel.'],
};

export function formatRemarks(execution: Execution): string[] {
  const { status, notes, results, draw } = execution;
  return [
    ...pixelFates[draw?.pixel ?? 'drawn'],
    ...notes.map((note) => `note: ${formatNote(note)}`),
    ...results.map(({ name, mismatch }) => `${name}: ${mismatch ?? 'as expected'}`),
    ...(status === 'ok' ? [] : [`stopped: ${formatNote(execution)}`]),
  ];
}

export function formatExecution(execution: Execution): string {
  const { buffers, accesses, moreAccesses } = execution;
  return [
    ...buffers.filter(({ writable }) => writable).flatMap(formatBuffer),
    ...accesses.map(formatAccess),
    ...(moreAccesses ? ['and more accesses'] : []),
    ...formatRemarks(execution),
  ].join('\n');
}

export function formatDebugged(debugged: Debugged, ir: string): string {
  const { visits, moments, places, truncated } = debugged.trace;
  const lines = ir.split('\n');
  return [
    ...visits.flatMap(({ file, line, variables }) =>
      variables.map(({ type, name, value }) => `${file}:${line}: ${type} ${name} = ${value}`),
    ),
    ...moments.flatMap(({ place, value }) => {
      const line = places[place]?.irLine;
      return line ? `IR line ${line}: ${lines[line - 1]?.trim()}${value && `  ; ${value}`}` : [];
    }),
    ...(truncated ? ['and more, beyond what the debugger keeps'] : []),
    formatExecution(debugged),
  ].join('\n');
}

export function formatSearch(search: MiscompileSearch): string {
  const { culprit, differences, ran, skipped } = search;
  const line = (difference: ResultDifference): string =>
    `${difference.pass} (step ${difference.step}) ${describeDifference(difference)}`;
  return [
    ...skipped.map(({ pass, step, reason }) => `${pass} (step ${step}) was not run: ${reason}`),
    ...differences.map(line),
    culprit
      ? `Miscompile: ${line(culprit)}`
      : (describeDoubt(search) ?? `No miscompile in the ${ran} steps that were run.`),
  ].join('\n');
}
