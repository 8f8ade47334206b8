// Rows of code, each after the number of the source line that it came from.

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SourcePlace } from '../../../sdk/browser.ts';
import { view } from '../../session/modes.ts';
import { highlight, sourceCursor } from '../../state/index.ts';

// Drawing many more at once would hold up the page.
const rowsAtOnce = 1000;

interface Props<Item> {
  items: Item[];
  children: (item: Item) => ComponentChildren;
}

export function Rows<Item extends Partial<SourcePlace>>({ items, children }: Props<Item>): VNode {
  const [shown, setShown] = useState(rowsAtOnce);
  const cursor = sourceCursor.value;
  useEffect(() => () => highlight('frontend'), []);
  return (
    <div class="source-rows mono">
      {items.slice(0, shown).map((item, index) => {
        const { file, line } = item;
        const last = items[index - 1];
        const isNew = line !== undefined && (line !== last?.line || file !== last.file);
        return (
          <div
            key={index}
            class={cursor && cursor.file === file && cursor.line === line ? 'is-selected' : ''}
          >
            {isNew ? (
              <button
                type="button"
                class="link source-number"
                aria-label={`Show line ${line} of ${file}`}
                title={file}
                onClick={() => {
                  view.value = 'source';
                  highlight('frontend', { source: [{ file, line }], reveal: true });
                }}
              >
                {line}
              </button>
            ) : (
              <span class="source-number" />
            )}
            {children(item)}
          </div>
        );
      })}
      {items.length > shown && (
        <button type="button" class="button small" onClick={() => setShown(shown + rowsAtOnce)}>
          Show more ({items.length - shown} left)
        </button>
      )}
    </div>
  );
}
