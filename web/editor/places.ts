// Connects the files in providers/ to Monaco's hovers and clicks.

import { editor, languages, type IMarkdownString, type IPosition } from 'monaco-editor/editor';
import { freshRun } from '../session/runner.ts';
import type { EditorProvider, Hover, Place } from './provider.ts';
import { placeIn, type Side } from './side.ts';

/** What a model shows. */
export type Content = { file: string } | Side;

export const contents = new WeakMap<editor.ITextModel, Content>();

const providers = Object.values(
  import.meta.glob<{ default?: EditorProvider }>('./providers/*.ts', { eager: true }),
).flatMap((module) => module.default ?? []);

export function placeAt(model: editor.ITextModel | null, position: IPosition): Place | undefined {
  const content = model && contents.get(model);
  if (!content) return undefined;
  const { lineNumber: line, column } = position;
  const spot = {
    column,
    lineText: model.getLineContent(line),
    word: model.getWordAtPosition(position)?.word,
  };
  if ('run' in content) return placeIn(content, line, spot);
  const run = freshRun();
  return run && { ...spot, in: 'source', run, file: content.file, line };
}

export function clickAt(model: editor.ITextModel | null, position: IPosition): void {
  const place = placeAt(model, position);
  if (place) for (const provider of providers) provider.click?.(place);
}

export function forwardClicks(view: editor.ICodeEditor): void {
  view.onMouseUp(({ target }) => {
    if (target.type === editor.MouseTargetType.CONTENT_TEXT && view.getSelection()?.isEmpty())
      clickAt(view.getModel(), target.position);
  });
}

export async function hoversAt(place: Place, signal: AbortSignal): Promise<Hover[]> {
  // A provider fails where the step's text does not parse, which the tables already report.
  const answers = providers.flatMap((one) => one.hover?.(place, signal).catch(() => []) ?? []);
  return (await Promise.all(answers)).flat();
}

/** Markdown lets a backslash escape any ASCII punctuation, which also stops links from forming. */
function escape(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

function toMarkdown({ title, text, rows = [] }: Hover): IMarkdownString {
  const table = rows.map((cells) => `| ${cells.map(escape).join(' | ')} |`);
  if (rows[0]) table.splice(1, 0, `|${':--|'.repeat(rows[0].length)}`);
  return {
    value: [`**${escape(title.trim())}**`, escape(text ?? ''), table.join('\n')].join('\n\n'),
  };
}

languages.registerHoverProvider(['hlsl', 'llvm'], {
  async provideHover(model, position, token) {
    const place = placeAt(model, position);
    if (!place) return undefined;
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return { contents: (await hoversAt(place, controller.signal)).map(toMarkdown) };
  },
});
