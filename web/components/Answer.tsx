// Shows a query: its error, a word while the first answer is on its way, or its value.

import type { ComponentChildren, VNode } from 'preact';
import type { Query } from '../state/query.ts';
import { Notice } from './Notice.tsx';

interface Props<Value> {
  query: Query<Value>;
  children: (value: Value) => ComponentChildren;
}

/** `<Answer query={map}>{(value) => <Strips map={value} />}</Answer>` */
export function Answer<Value>({ query, children }: Props<Value>): VNode | null {
  if (query.error !== undefined) return <Notice kind="warning">{query.error}</Notice>;
  if (query.value !== undefined) return <>{children(query.value)}</>;
  return query.loading ? <p class="empty">Working…</p> : null;
}
