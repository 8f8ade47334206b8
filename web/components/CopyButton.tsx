// A button that puts text on the clipboard. Where that is refused, it shows the text to be copied by hand.

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../state/index.ts';
import { copyText } from './copy.ts';
import { Notice } from './Notice.tsx';

interface Props {
  text: () => string | Promise<string>;
  class?: string;
  children: ComponentChildren;
}

function show(popover: HTMLElement | null): void {
  popover?.showPopover();
}

function ByHand({ text }: { text: string }): VNode {
  return (
    <label class="stack">
      The browser does not let this page use the clipboard. Copy the text from here.
      <textarea
        class="input mono"
        rows={8}
        readOnly
        autofocus
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </label>
  );
}

export function CopyButton({ text, class: className = 'button', children }: Props): VNode {
  const [copied, setCopied] = useState(false);
  const [instead, setInstead] = useState<VNode>();
  const copy = async (): Promise<void> => {
    const content = Promise.resolve().then(text);
    const [value, allowed] = await Promise.all([content, copyText(content)]);
    setCopied(allowed);
    if (allowed) setTimeout(() => setCopied(false), 2500);
    else setInstead(<ByHand text={value} />);
  };
  const explain = (error: unknown): void =>
    setInstead(<Notice kind="error">Nothing was copied. {messageOf(error)}</Notice>);
  return (
    <>
      <button
        type="button"
        class={className}
        aria-live="polite"
        onClick={() => void copy().catch(explain)}
      >
        {copied ? 'Copied' : children}
      </button>
      {instead && (
        <div
          ref={show}
          class="menu menu-body centred"
          popover="auto"
          onToggle={({ newState }) => newState === 'closed' && setInstead(undefined)}
        >
          {instead}
        </div>
      )}
    </>
  );
}
