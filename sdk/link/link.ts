// Links: `#v1:` and the base64url of the state's JSON, deflated in zlib's format, whose checksum shows up damage.

import { fromBase64Url, toBase64Url } from './base64.ts';
import { salvageJson, tryParse } from './salvage.ts';
import {
  checkFileCount,
  LinkError,
  linkLimits,
  stateFromJson,
  stateToJson,
  type LinkState,
} from './state.ts';

// Some mail and chat programs percent-encode the punctuation.
const marker = /(?:#|%23)v(\d+)(?::|%3A)/i;

const largestPiece = 8192;

/** Whether the text is meant as a link, whole or not, and so is not the name of a file. */
export function isLink(text: string): boolean {
  return /^\s*<?(?:https?:\/\/|#v\d)/i.test(text);
}

/** The link is `base`, less its own fragment, followed by the state. */
export async function encodeLink(state: LinkState, base = ''): Promise<string> {
  checkFileCount(state);
  const json = new Blob([JSON.stringify(stateToJson(state))]);
  if (json.size > linkLimits.inflatedBytes) throw tooLarge();
  const deflated = json.stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return `${base.split('#')[0]}#v1:${toBase64Url(bytes)}`;
}

function tooLarge(): LinkError {
  const megabytes = linkLimits.inflatedBytes / 2 ** 20;
  return new LinkError('limit', `The inflated link size limit of ${megabytes} MB is exceeded.`);
}

interface Inflated {
  text: string;
  whole: boolean;
}

/** Feeds the bytes in pieces. One piece inflates to at most a thousand times its size, and is lost if damaged. */
async function inflate(bytes: Uint8Array<ArrayBuffer>, piece: number): Promise<Inflated> {
  let at = 0;
  const source = new ReadableStream<BufferSource>({
    async pull(controller): Promise<void> {
      // An error discards the output that is not read yet, so let the reader catch up first.
      if (at >= bytes.length) await new Promise((resolve) => setTimeout(resolve));
      if (at < bytes.length) controller.enqueue(bytes.subarray(at, (at += piece)));
      else controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder();
  let text = '';
  for (let size = 0; size <= linkLimits.inflatedBytes;) {
    const next = await reader.read().catch(() => undefined);
    if (!next || next.done) return { text, whole: next !== undefined };
    text += decoder.decode(next.value, { stream: true });
    size += next.value.length;
  }
  await reader.cancel().catch(() => undefined);
  throw tooLarge();
}

/** Takes a URL or its fragment. Throws a LinkError, with whatever could be recovered. */
export async function decodeLink(link: string): Promise<LinkState> {
  const unwrapped = link.replace(/\s|%20|%0[AD]/gi, '');
  const match = marker.exec(unwrapped);
  if (!match) throw new LinkError('error', 'This link holds no shader: it has no "#v1:" part.');
  if (match[1] !== '1') {
    throw new LinkError('error', 'This link is in a format of a newer dxstep than this one.');
  }
  const bytes = fromBase64Url(unwrapped.slice(match.index + match[0].length));
  const first = await inflate(bytes, largestPiece);
  const smallPiece = Math.min(Math.max(bytes.length >> 5, 16), largestPiece);
  const { text, whole } = first.whole ? first : await inflate(bytes, smallPiece);
  const state = stateFromJson(whole ? tryParse(text) : salvageJson(text));
  checkFileCount(state);
  if (whole && state) return state;
  throw new LinkError('error', 'This link was cut short or altered on its way here.', state);
}

/** Says where a link is too long to be pasted, if anywhere. */
export function lengthWarning(link: string): string | undefined {
  const length = `This link has ${link.length.toLocaleString('en')} characters`;
  if (link.length > 65_536) return `${length}: too long for a GitHub issue or a chat message.`;
  if (link.length > 2000)
    return `${length}: it fits a GitHub issue, but is too long for some chats.`;
  return undefined;
}
