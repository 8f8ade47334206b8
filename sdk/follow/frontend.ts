// The user's HLSL before the first IR.

import { sourceCall } from '../core/request.ts';
import type { Run } from '../core/run.ts';
import { remember } from './ask.ts';
import type { SourcePlace } from './lines.ts';

export interface PreprocessedLine extends SourcePlace {
  text: string;
}

/** A tree is a list: a node's children follow it, one level deeper. What Clang made up has no place. */
export interface AstNode extends Partial<SourcePlace> {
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

function view<Value>(run: Run, command: string): Promise<Value> {
  const { source, options } = sourceCall(run.request);
  return remember(run, command, () =>
    run.engine.call<Value>(command, { ...source, extended: run.extended }, options),
  );
}

/** The user's own files with macros expanded, without comments and directives. */
export function preprocessedSource(run: Run): Promise<PreprocessedLine[]> {
  return view(run, 'preprocessed');
}

/** The user's own declarations, and the methods that Clang makes for their resource types. */
export function syntaxTree(run: Run): Promise<Ast> {
  return view(run, 'ast');
}
