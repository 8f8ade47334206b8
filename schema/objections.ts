// What the errors of dxil-post-optimization-validation are about. LLVM gives them no place.

import type { Declared } from './places.ts';

export interface ObjectionNote extends Declared {
  message: string;
}

/** Its place is that of the resource at fault, if there is one. */
export interface Objection extends Declared {
  notes: ObjectionNote[];
  /** The entry point, if its root signature has a part in the error. */
  entry?: string;
}
