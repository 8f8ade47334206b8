// The errors and defects of a Trace as one list, in the words that the page and the command line share.

import type { Finding, HashState, Trace } from '../core/trace.ts';

export interface ListedFinding extends Finding {
  /** `repaired` is a defect that no longer affects the result. */
  kind: 'invalid' | 'ill-formed' | 'defect' | 'repaired';
  /** The rule's name, or the defect's id. */
  name: string;
  /** Who is at fault, as a sentence. */
  blame: string;
  issue?: string;
}

function blameCompiler({ pass }: Finding): string {
  return `The compiler is at fault${pass === undefined ? '' : `, in ${pass}`}.`;
}

/** The errors come first. A Trace from before verdicts has none. */
export function listFindings({
  validation,
  defects = [],
}: Partial<Pick<Trace, 'validation' | 'defects'>>): ListedFinding[] {
  const { errors = [], unverified } = validation ?? {};
  const listed = errors.map(({ rule, fault, ...error }): ListedFinding => {
    const blame = fault === 'shader' ? 'The shader is at fault.' : blameCompiler(error);
    return { ...error, kind: 'invalid', name: rule, blame };
  });
  if (unverified) {
    const blame = `The IR does not verify from ${unverified.step} on.`;
    listed.push({ ...unverified, kind: 'ill-formed', name: 'verifier', blame });
  }
  for (const { id, repaired, ...defect } of defects) {
    const kind = repaired ? 'repaired' : 'defect';
    listed.push({ ...defect, kind, name: id, blame: blameCompiler(defect) });
  }
  return listed;
}

const hashNotes: Partial<Record<HashState, string>> = {
  missing: 'The container has no hash, so Direct3D does not load it.',
  bypassed: 'The container asks Direct3D not to check its hash.',
  debug: 'The container has a debug hash, so Direct3D loads it only with its debug layer.',
};

/** What else is to be said of a verdict: the state of the hash, and what was not checked. */
export function verdictNotes({ validation }: Partial<Pick<Trace, 'validation'>>): string[] {
  const { valid, hash, unchecked = [] } = validation ?? {};
  const note = valid && hash && hashNotes[hash];
  return note ? [note, ...unchecked] : unchecked;
}
