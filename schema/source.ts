// The user's HLSL before the first IR.

import type { Declared, SourcePlace } from './places.ts';

export interface PreprocessedLine extends SourcePlace {
  text: string;
}

/** A tree is a list: a node's children follow it, one level deeper. What Clang made up has no place. */
export interface AstNode extends Declared {
  depth: number;
  /** Clang's class, such as `VarDecl`. */
  kind: string;
  /** A name, operator, kind of cast or literal. */
  detail?: string;
  type?: string;
}

export interface ResourceMethod {
  name: string;
  signature: string;
  used: boolean;
  /** Empty unless it is used. */
  body: AstNode[];
}

export interface Ast {
  nodes: AstNode[];
  resourceTypes: { name: string; methods: ResourceMethod[] }[];
}
