// The source before the first IR: preprocessed, and as Clang's syntax tree.

import type { Run } from '../../../sdk/browser.ts';
import type { Pane } from '../pane.ts';
import { Preprocessed } from './Preprocessed.tsx';
import { SyntaxTree } from './SyntaxTree.tsx';
import './source.css';

const available = ({ trace }: Run): boolean =>
  trace.options?.language === 'hlsl' && !trace.compiler;

export default [
  { id: 'ast', title: 'AST', available, component: SyntaxTree },
  {
    id: 'preprocessed',
    title: 'Preprocessed',
    available,
    component: Preprocessed,
  },
] satisfies Pane[];
