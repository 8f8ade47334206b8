// Hovers in the IR that name the operands of DirectX calls, types and metadata.

import { explainOperands, explanationsAt, type Explanation } from '../../../sdk/browser.ts';
import type { EditorProvider, Hover } from '../provider.ts';

function toHover({ title, summary, operands }: Explanation): Hover {
  const columns = operands.some(({ meaning }) => meaning) ? 3 : 2;
  const rows = [
    ['Operand', 'Value', 'Meaning'],
    ...operands.map(({ name, value, meaning }) => [name, value, meaning ?? '']),
  ];
  return {
    title,
    text: summary,
    rows: operands.length > 0 ? rows.map((row) => row.slice(0, columns)) : [],
  };
}

export default {
  async hover(place, signal) {
    if (place.in !== 'ir') return [];
    return explanationsAt(await explainOperands(place.run, place.step, signal), place).map(toHover);
  },
} satisfies EditorProvider;
