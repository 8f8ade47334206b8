// Completes HLSL in the source editor: its keywords, the file's own names, and those that the compiler declares.

import { languages, type editor } from 'monaco-editor/editor';
import type { Word } from '../../sdk/browser.ts';
import { keywords } from './hlsl.ts';

const { CompletionItemKind: Kind } = languages;

const kinds = {
  type: Kind.Class,
  intrinsic: Kind.Function,
  constant: Kind.Constant,
  semantic: Kind.EnumMember,
};

/** The compiler gives these no meaning, but most shaders use them. */
const usualSemantics = 'POSITION NORMAL TANGENT TEXCOORD COLOR BLENDINDICES BLENDWEIGHT'.split(' ');

let vocabulary: Word[] | undefined;

/** The build recorded it (scripts/opening.ts), so typing never waits for the engine. */
async function loadVocabulary(): Promise<Word[]> {
  return (
    (vocabulary ??= await fetch(new URL('../../engine/vocabulary.json', import.meta.url))
      .then((response) => response.json() as Promise<Word[]>)
      .catch(() => undefined)) ?? []
  );
}

function namesIn(model: editor.ITextModel): string[] {
  const code = model.getValue().replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, '');
  return code.match(/\b[A-Za-z_]\w*/g) ?? [];
}

languages.registerCompletionItemProvider('hlsl', {
  async provideCompletionItems(model, { lineNumber, column }) {
    const { word, startColumn, endColumn } = model.getWordUntilPosition({ lineNumber, column });
    const range = {
      startLineNumber: lineNumber,
      endLineNumber: lineNumber,
      startColumn,
      endColumn,
    };
    const isMember = model.getLineContent(lineNumber)[startColumn - 2] === '.';
    const own = namesIn(model).filter((name) => name !== word);
    const declared = isMember ? [] : await loadVocabulary();

    // The last entry for a name wins, and the file's own names are listed first.
    const items = new Map<string, languages.CompletionItem>();
    const add = (name: string, kind: languages.CompletionItemKind, description?: string): void => {
      const sortText = `${kind === Kind.Variable ? 0 : 1}${name.toLowerCase()}`;
      items.set(name, {
        label: { label: name, description },
        kind,
        insertText: name,
        sortText,
        range,
      });
    };
    for (const name of own) add(name, Kind.Variable);
    for (const name of isMember ? [] : keywords) add(name, Kind.Keyword);
    for (const name of isMember ? [] : usualSemantics) add(name, kinds.semantic, 'semantic');
    for (const { name, kind, signature } of declared) add(name, kinds[kind], signature ?? kind);
    return { suggestions: [...items.values()] };
  },
});
