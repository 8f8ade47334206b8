// A button that puts text on the clipboard, and says whether it did.

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  text: () => string | Promise<string>;
  class?: string;
  children: ComponentChildren;
}

export function CopyButton({ text, class: className = 'button', children }: Props): VNode {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      setOutcome('Copied');
    } catch {
      setOutcome('Could not copy');
    }
    setTimeout(() => setOutcome(undefined), 1500);
  };
  return (
    <button type="button" class={className} aria-live="polite" onClick={() => void copy()}>
      {outcome ?? children}
    </button>
  );
}
