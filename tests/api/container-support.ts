// Takes a container apart, and puts one together.

import type { Run } from '../../sdk/node.ts';

export function partsOf({ trace, container = new Uint8Array() }: Run) {
  return Object.fromEntries(
    (trace.container?.parts ?? []).map(({ name, offset, size }) => [
      name,
      Buffer.from(container.subarray(offset + 8, offset + 8 + size)),
    ]),
  );
}

/** It has no hash. A key's first four characters name its part. */
export function assemble(contents: Record<string, Buffer | undefined>) {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const bodies = Object.entries(contents).flatMap(([name, data]) =>
    data ? [Buffer.concat([Buffer.from(name.slice(0, 4)), words(data.length), data])] : [],
  );
  let end = 32 + 4 * bodies.length;
  const offsets = bodies.map(({ length }) => (end += length) - length);
  const header = [Buffer.from('DXBC'), Buffer.alloc(16), words(1, end, bodies.length, ...offsets)];
  return Buffer.concat([...header, ...bodies]);
}
