// Cuts a cbuffer's members and loads into the pieces that the picture draws.

import type {
  ByteRange,
  CBuffer,
  CBufferLoad,
  CBufferMember,
  CBufferValue,
} from '../../../sdk/browser.ts';

export const rowBytes = 16;

/** The most that a device binds; nothing past it is drawn. */
const maxRows = 4096;

/** A scalar or vector, or as much of one as lies in one row. */
export interface Cell extends ByteRange {
  label: string;
  /** The innermost member that it belongs to. */
  member: CBufferMember;
  /** The bit-fields after it in its word. */
  others: CBufferMember[];
  /** The index of its top-level member. */
  owner: number;
}

export function nameOf({ name, offset }: CBufferMember): string {
  return name || `@${offset}`;
}

export function splitByRow({ offset, size }: ByteRange): ByteRange[] {
  const pieces: ByteRange[] = [];
  const end = Math.min(offset + size, maxRows * rowBytes);
  for (let at = offset; at < end; at += rowBytes - (at % rowBytes)) {
    pieces.push({ offset: at, size: Math.min(end - at, rowBytes - (at % rowBytes)) });
  }
  return pieces;
}

export const rowOf = ({ offset }: ByteRange): number => Math.floor(offset / rowBytes);

/** The cells of each row. */
export function layOutCells({ rows, members }: CBuffer): Cell[][] {
  const cells = Array.from({ length: Math.min(rows, maxRows) }, (): Cell[] => []);
  const visit = (
    value: CBufferValue,
    shift: number,
    cell: Omit<Cell, keyof ByteRange | 'others'>,
  ): void => {
    const { element, count = 0, stride = 0, kind, rowMajor } = value;
    if (element) {
      for (let index = 0; index < Math.min(count, cells.length - shift / rowBytes); index++) {
        const part = kind === 'matrix' && !rowMajor ? ` col ${index}` : `[${index}]`;
        visit(element, shift + index * stride, { ...cell, label: cell.label + part });
      }
    } else if (value.members) {
      for (const member of value.members) {
        visit(member, shift, { ...cell, member, label: `${cell.label}.${nameOf(member)}` });
      }
    } else {
      for (const piece of splitByRow({ offset: value.offset + shift, size: value.size })) {
        const row = cells[rowOf(piece)];
        const before = row?.at(-1);
        // Bit-fields share their word's cell.
        if (cell.member.bits && before?.member.bits && before.offset === piece.offset) {
          before.label += ` | ${nameOf(cell.member)}`;
          before.others.push(cell.member);
        } else row?.push({ ...cell, ...piece, others: [] });
      }
    }
  };
  // A ConstantBuffer<T> has one member, its T.
  const top = (members.length === 1 && members[0]?.members) || members;
  top.forEach((member, owner) => visit(member, 0, { member, owner, label: nameOf(member) }));
  return cells;
}

/** Every byte that a load may read, whatever its index. */
export function bytesOf({ bytes, indexed }: CBufferLoad): ByteRange[] {
  const { count = 1, stride = 0 } = indexed ?? {};
  return Array.from({ length: Math.min(count, maxRows) }, (_, index) =>
    bytes.map(({ offset, size }) => ({ offset: offset + index * stride, size })),
  ).flat();
}

function contains(outer: CBufferValue, inner: CBufferMember): boolean {
  const parts = outer.element ? [outer.element] : (outer.members ?? []);
  return outer === inner || parts.some((part) => contains(part, inner));
}

/** The cells of a member, in every element of the arrays around it. */
export function cellsOf(rows: Cell[][], member: CBufferMember): Cell[][] {
  return rows.map((row) =>
    row.filter((cell) => contains(member, cell.member) || cell.others.includes(member)),
  );
}

export function readsAny(load: CBufferLoad, rows: Cell[][]): boolean {
  return bytesOf(load)
    .flatMap(splitByRow)
    .some((read) =>
      rows[rowOf(read)]?.some(
        ({ offset, size }) => offset < read.offset + read.size && read.offset < offset + size,
      ),
    );
}
