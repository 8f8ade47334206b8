// The row of headings of a table.

import type { VNode } from 'preact';

/** A column's title, alone or with its class. */
type Column = string | [title: string, className: string];

export function TableHead({ columns }: { columns: Column[] }): VNode {
  return (
    <thead>
      <tr>
        {columns.map((column) => {
          const [title, className] = typeof column === 'string' ? [column] : column;
          return (
            <th key={title} scope="col" class={className}>
              {title}
            </th>
          );
        })}
      </tr>
    </thead>
  );
}
