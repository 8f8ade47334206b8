// What a run tells of the known defects that it meets.

import type { Defect } from './validation.ts';

export interface DefectEvent {
  type: 'defect';
  defect: Defect;
  /** It was seen in the source, and may not reach the result. */
  suspected?: boolean;
}
