// What input that may be a stranger's can ask of a local compiler: no plugin, and no file but its own.

import { posix } from 'node:path';
import { normalizePath } from '../../wasm-bindings/path.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { SourceFile } from '../core/request.ts';

const word = /^[\p{L}\d_][\p{L}\d_.,;=]*$/u;

const allowedValues = new Map([
  ['-D', /^[\p{L}_]\P{Cc}*$/u],
  ...[
    'T',
    'E',
    'HV',
    'validator-version',
    'rootsig-define',
    'force-rootsig-ver',
    'auto-binding-space',
    'denorm',
    'exports',
    'default-linkage',
    'opt-enable',
    'opt-disable',
  ].map((name) => [`-${name}`, word] as const),
]);

const allowedFlags = new Set(
  `O0 O1 O2 O3 Zi Zpr Zpc Zss Zsb Gis Ges Gec Gfa Gfp Vd fcgl nologo no-warnings all-warnings enable-16bit-types
  res-may-alias all-resources-bound pack-optimized pack-prefix-stable export-shaders-only ffinite-math-only
  fno-finite-math-only flegacy-macro-expansion flegacy-resource-reservation enable-payload-qualifiers
  disable-payload-qualifiers enable-lifetime-markers disable-lifetime-markers Qembed_debug Qstrip_debug Qstrip_priv
  Qstrip_reflect Qstrip_rootsignature Qunused-arguments`
    .split(/\s+/)
    .map((name) => `-${name}`),
);

export function refuse(what: string): CommandError {
  return new CommandError(
    'error',
    `${what} is not given to a local compiler from the page or a link`,
  );
}

/** Whether a path stays within its folder, and can stand between the quotes of an #include. */
export function staysInside(path: string): boolean {
  return !/^(\/|\.\.(\/|$))|[\p{Cc}"*:<>?|]/u.test(normalizePath(path));
}

/** Throws for an option that is not on the list. Takes those of the include folders out. */
export function checkOptions(given: string[]): { args: string[]; folders: string[] } {
  const [left, args, folders] = [[...given], [] as string[], [] as string[]];
  for (let option; (option = left.shift()) !== undefined;) {
    const [, name = option, joined] = /^(-[DI])(.+)$/s.exec(option) ?? [];
    const pattern = allowedValues.get(name);
    if (pattern || name === '-I') {
      const value = joined ?? left.shift() ?? '';
      if (!(pattern?.test(value) ?? staysInside(value))) throw refuse(`${name} ${value}`);
      if (pattern) args.push(name, value);
      else folders.push(value);
    } else if (allowedFlags.has(option) || /^-(W[\w-]+|ferror-limit=\d+)$/.test(option)) {
      args.push(option);
    } else throw refuse(`the option ${option}`);
  }
  return { args, folders };
}

/** Another target would read the files that inline assembly names, and some passes start a viewer. */
export function checkPipeline(triple: string, passes: string | null): void {
  if (!/^dxil[\w.-]*$/.test(triple)) throw refuse(`the triple ${triple}`);
  if (/[^\w<>(),;=-]|view|dot-/.test(passes ?? '')) throw refuse(`--passes=${passes}`);
}

const splice = /(?:\\|\?\?\/)[ \t\f\v]*(?:\r\n?|\n\r?)/g;
const logicalLine = new RegExp(`(?:${splice.source}|[^\\r\\n])+`, 'g');
// Whatever any preprocessor could take for such a directive, even in a comment. A backslash may spell a space.
const directive =
  /(#|%:|\?\?=|\*\/)[^!-~]*(\\|\?\?\/|(?:include(?:_next)?|import|embed|__include_macros)\b)(?:[ \t]*(?:"([^"]*)"|<([^<>]*)>))?/g;

/**
 * The files, with each #include rewritten: to the path of a given file from the one that includes it, which every
 * compiler tries first, or else to an #error. So no compiler ever searches its own folders.
 */
export function confineIncludes(given: SourceFile[], folders: string[]): SourceFile[] {
  const names = new Map(given.map(({ name }) => [name.toLowerCase(), name]));
  const exact = new Set(names.values());
  // DXC also looks beside each file that is open.
  const others = new Set([...folders, ...given.map(({ name }) => posix.dirname(name))]);
  const find = (path: string, home: string): string | undefined => {
    if (/^[/\\]/.test(path)) return undefined;
    const tried = [home, ...others].map((folder) => normalizePath(`${folder}/${path}`));
    return (
      tried.find((name) => exact.has(name)) ??
      tried.map((name) => names.get(name.toLowerCase())).find(Boolean)
    );
  };

  return given.map(({ name, content }) => {
    const home = posix.dirname(name);
    const rewrite = (
      _: string,
      start: string,
      keyword: string,
      quoted?: string,
      angled?: string,
    ): string => {
      const path = quoted ?? angled;
      const found = keyword === 'include' && path !== undefined ? find(path, home) : undefined;
      if (found) return `${start}include "${posix.relative(`/${home}`, `/${found}`)}"`;
      const shown = path?.replace(/[^\w./-]/g, '_') ?? 'this';
      return `${start}error a local compiler reads only the files given, and ${shown} names none of them `;
    };
    const text = new TextDecoder().decode(bytesOf(content)).replace(logicalLine, (line) => {
      const joined = line.replace(splice, '');
      const confined = joined.replace(directive, rewrite);
      return joined.search(directive) < 0
        ? line
        : confined + '\n'.repeat(line.match(splice)?.length ?? 0);
    });
    // DXC guesses the encoding of a file with null bytes, and would then read other text than was checked.
    return { name, content: text.replaceAll('\0', ' ') };
  });
}
