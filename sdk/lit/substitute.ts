// lit's substitutions. `%if` and DEFINE act on a line's text. Paths are put in once the line is split
// into words, so that no file name can change the meaning of a command.

import { LimitExceeded, ScriptError, Unsupported } from './errors.ts';
import { holds } from './features.ts';
import type { Directive } from './script.ts';

const maxCommandLength = 65_536;

/** Where `%t` lies. There is no such folder on disk. */
export const outputFolder = '/dxstep-lit/Output';

function checkLength(length: number): void {
  if (length > maxCommandLength) {
    throw new LimitExceeded(`limit of ${maxCommandLength} characters in a RUN line exceeded`);
  }
}

/** Keeps the chosen branch of each `%if feature %{ ... %} %else %{ ... %}`. */
function chooseBranches(text: string, features: ReadonlySet<string>): string {
  const branches: { taken: boolean; shown: boolean }[] = [];
  const shown = (): boolean => branches.at(-1)?.shown ?? true;
  const enter = (taken: boolean): number => branches.push({ taken, shown: taken && shown() });
  const pieces = /%if ([^%]*)%\{|%\}(\s*%else\s*%\{)?|%%|%|[^%]+/g;
  let result = '';
  for (const [piece, condition, otherwise] of text.matchAll(pieces)) {
    const closed = piece.startsWith('%}') ? branches.pop() : undefined;
    if (condition !== undefined) enter(holds(condition, features));
    else if (closed && otherwise) enter(!closed.taken);
    else if (!closed && shown()) result += piece;
  }
  if (branches.length > 0) throw new ScriptError("'%if' has no closing '%}'");
  return result;
}

/** The RUN lines among the directives, with `%if` and what DEFINE defined replaced. */
export function expandDirectives(
  directives: Directive[],
  features: ReadonlySet<string>,
): Directive[] {
  // The newest comes first, so that it can use the older ones.
  const definitions: { name: string; value: string }[] = [];

  const define = ({ keyword, text, line }: Directive): void => {
    const [, name, value = ''] = /^(%\{[_a-zA-Z][-:\w]*\})\s*=(.*)$/s.exec(text) ?? [];
    if (!name) throw new ScriptError(`line ${line}: ${keyword} needs the form '%{name} = value'`);
    const known = definitions.find((definition) => definition.name === name);
    if ((keyword === 'DEFINE') === (known !== undefined)) {
      throw new ScriptError(`line ${line}: ${name} is ${known ? 'already' : 'not'} defined`);
    }
    if (known) known.value = value.trim();
    else definitions.unshift({ name, value: value.trim() });
  };

  const expand = (written: string): string => {
    checkLength(written.length);
    let text = chooseBranches(written, features);
    for (const { name, value } of definitions) {
      const parts = text.split(name);
      checkLength(text.length + (parts.length - 1) * (value.length - name.length));
      text = parts.join(value);
    }
    return text.trim();
  };

  return directives.flatMap((directive) => {
    if (directive.keyword === 'RUN') return [{ ...directive, text: expand(directive.text) }];
    define(directive);
    return [];
  });
}

/** Gives a function that replaces `%s`, `%S`, `%t` and their kin in one word. */
export function pathSubstitution(file: string): (word: string) => string {
  // Tests expect a folder in `%s`.
  const source = /[/\\]/.test(file) ? file.replaceAll('\\', '/') : `./${file}`;
  const cut = source.lastIndexOf('/');
  const [folder, name] = [source.slice(0, cut), source.slice(cut + 1)];
  const values: Record<string, string> = {
    '%': '%',
    s: source,
    S: folder,
    p: folder,
    t: `${outputFolder}/${name}.tmp`,
    basename_t: name,
    '{s:basename}': name,
    '{s:stem}': name.replace(/(?!^)\.[^.]*$/, ''),
    '{t:stem}': name,
    '{fs-src-root}': '/',
    '{fs-tmp-root}': '/',
    '{fs-sep}': '/',
    '{pathsep}': ':',
  };
  return (word) =>
    word.replace(
      /%(?:\/(?=[sSpt]))?(%|basename_t|\{[-:/\w]+\}|:?[sSpt]|\/et)/g,
      (text, key: string) => {
        const value = values[key];
        // These are lit's too. Any other name in braces stands for itself.
        if (value === undefined && /^(:|\/et|\{\/?[sSpt]:)/.test(key)) {
          throw new Unsupported(`the substitution '${text}'`);
        }
        return value ?? text;
      },
    );
}
