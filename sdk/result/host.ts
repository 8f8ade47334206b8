// Checks the host's own C++ structs against the shader's layouts.

import type { HostError } from '../../schema/buffers.ts';
import type { CBufferMember, CBufferValue } from '../../schema/cbuffers.ts';
import type { Run } from '../core/run.ts';
import { contentOf, fieldsOf, type Layout } from '../tables/layouts.ts';
import { declaredLayouts } from './header.ts';
import { firstMismatch, plainName, type Mismatch } from './mismatch.ts';

export type { Mismatch };

export interface StructComparison {
  /** The C++ struct, as Clang lays it out. */
  struct: CBufferMember;
  buffer: string;
  kind: Layout['kind'];
  /** The first; null if the struct fits. */
  mismatch: Mismatch | null;
  /** All of this in words. */
  text: string;
}

export interface StructCheck {
  /** There is something to compare, and all of it fits. */
  ok: boolean;
  /** Clang's, or else why nothing was compared. Line 0 is no line. */
  errors: HostError[];
  comparisons: StructComparison[];
}

/** How sure it is that a C++ struct is meant for a layout; 0 if there is no sign of that. */
function kinship(struct: CBufferMember, buffer: string, content: CBufferValue): number {
  const own = new Set(fieldsOf(struct).map(({ name }) => plainName(name)));
  const wanted = fieldsOf(content).map(({ name }) => plainName(name));
  const share = wanted.filter((name) => own.has(name)).length / Math.max(wanted.length, 1);
  const name = plainName(struct.name.replace(/_cbuffer(_\d+)?$|_\d+$/, ''));
  const isNamed = content.members && [buffer, content.type].map(plainName).includes(name);
  return isNamed ? 1 + share : share > 0.5 ? share : 0;
}

function compare(
  struct: CBufferMember,
  { kind, buffer }: Layout,
  content: CBufferValue,
): StructComparison {
  const mismatch = firstMismatch(content, struct, kind !== 'cbuffer') ?? null;
  const pair = `${struct.name} ${mismatch ? 'does not fit' : 'fits'} the ${kind} ${buffer.name}`;
  const text = mismatch ? `${pair}: ${mismatch.message}` : `${pair}.`;
  return { struct, buffer: buffer.name, kind, mismatch, text };
}

/**
 * Each buffer is compared with the struct of `source` that has its name, its type's name, or most of its members' names.
 * If none has, the last struct is compared with the buffers that it fits, or else with all.
 */
export async function checkStructs(
  run: Run,
  source: string | Uint8Array,
  signal?: AbortSignal,
): Promise<StructCheck> {
  const files = { 'host.h': source };
  const { structs, errors } = await run.engine.call('hostStructs', {}, { files, signal });
  const layouts = (await declaredLayouts(run, signal)).flatMap((layout) => {
    const content = contentOf(layout);
    return content ? { layout, content } : [];
  });
  const last = structs.at(-1);
  if (errors.length === 0 && (!last || layouts.length === 0)) {
    const message = last
      ? 'the shader has no buffer whose members are known'
      : 'the C++ defines no struct with members';
    errors.push({ message, file: 'host.h', line: 0, column: 0 });
  }
  if (errors.length > 0 || !last) return { ok: false, errors, comparisons: [] };

  let comparisons = layouts.flatMap(({ layout, content }) => {
    const ranks = structs.map((struct) => kinship(struct, layout.buffer.name, content));
    const best = Math.max(...ranks);
    const tried = structs.flatMap((struct, i) =>
      best > 0 && ranks[i] === best ? compare(struct, layout, content) : [],
    );
    return tried.find(({ mismatch }) => !mismatch) ?? tried.slice(0, 1);
  });
  if (comparisons.length === 0) {
    const structured = layouts.filter(({ content }) => content.members);
    comparisons = (structured.length > 0 ? structured : layouts).map(({ layout, content }) =>
      compare(last, layout, content),
    );
    const fitting = comparisons.filter(({ mismatch }) => !mismatch);
    if (fitting.length > 0) comparisons = fitting;
  }
  return { ok: comparisons.every(({ mismatch }) => !mismatch), errors, comparisons };
}
