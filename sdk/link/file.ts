// State files: what a link holds, as plain JSON, for where a link is too long.

import * as v from 'valibot';
import { salvageJson, tryParse } from './salvage.ts';
import {
  checkFileCount,
  LinkError,
  linkLimits,
  stateFromJson,
  stateToJson,
  type LinkState,
} from './state.ts';

/** It ends in .json because GitHub takes attachments only of types that it knows. */
export const stateFileSuffix = '.dxstep.json';

/** Also accepts the names that browsers give to a second download, such as `a.dxstep (1).json`. */
export function isStateFile(name: string): boolean {
  return /\.dxstep[ ().\d-]*\.json$/i.test(name);
}

export function encodeStateFile(state: LinkState): string {
  return JSON.stringify({ dxstep: 1, ...stateToJson(state) }, null, 2) + '\n';
}

/** Throws a LinkError, with whatever could be recovered. */
export function decodeStateFile(content: string | Uint8Array): LinkState {
  if (content.length > linkLimits.inflatedBytes) {
    const megabytes = linkLimits.inflatedBytes / 2 ** 20;
    throw new LinkError('limit', `The state file size limit of ${megabytes} MB is exceeded.`);
  }
  const text = typeof content === 'string' ? content : new TextDecoder().decode(content);
  const json = tryParse(text.trimStart());
  if (v.is(v.object({ dxstep: v.pipe(v.number(), v.gtValue(1)) }), json)) {
    throw new LinkError('error', 'This file is in a format of a newer dxstep than this one.');
  }
  const state = stateFromJson(json ?? salvageJson(text));
  checkFileCount(state);
  if (json !== undefined && state) return state;
  throw new LinkError('error', 'This file is damaged, or is not a dxstep state file.', state);
}
