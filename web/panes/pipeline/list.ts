// Edits the text of `--passes`.

const backendPart = /(?<=^|,)\s*backend(?:\(([^()]*)\))?\s*(?=,|$)/;

/** The back-end passes that a list runs, or undefined if it has no `backend` item. */
export function backendOrder(list: string, stock: string[]): string[] | undefined {
  const match = backendPart.exec(list);
  return match ? (match[1]?.split(',').map((name) => name.trim()) ?? stock) : undefined;
}

export function withBackendOrder(list: string, order: string[], stock: string[]): string {
  const item = order.join() === stock.join() ? 'backend' : `backend(${order.join(',')})`;
  return list.replace(backendPart, () => item);
}

/** The whole list, once for each way to complete its last name. */
export function completions(list: string, names: string[]): string[] {
  const start = Math.max(list.lastIndexOf(','), list.lastIndexOf('(')) + 1;
  const typed = list.slice(start).trim();
  return [...new Set(['backend', ...names])]
    .filter((name) => name.includes(typed) && name !== typed)
    .sort((a, b) => a.indexOf(typed) - b.indexOf(typed))
    .slice(0, 40)
    .map((name) => list.slice(0, start) + name);
}
