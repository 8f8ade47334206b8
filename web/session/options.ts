// Reads and sets single options in a list of arguments, for the controls that stand for them.

type Name =
  | '-T'
  | '-E'
  | '-O'
  | '--passes'
  | '--skip'
  | '--continue'
  | '--after'
  | '--stock'
  | '--repair'
  | '--run-line';

// The next argument is the value of these, whatever it looks like.
const takesValue = /^[-/](?:[TEDI]|HV|F[oc]|Xclang|mllvm)$/;

/** Pairs each option with its value, as `['-T', 'cs_6_0']` or `['-O2']`. */
function grouped(args: string[]): string[][] {
  const groups: string[][] = [];
  for (let at = 0; at < args.length;) {
    groups.push(args.slice(at, (at += takesValue.test(args[at] ?? '') ? 2 : 1)));
  }
  return groups;
}

function valueIn([option = '', next]: string[], name: Name): string | undefined {
  if (name === '-O') return /^[-/]O([0-3d])$/.exec(option)?.[1];
  if (name.startsWith('--')) {
    return option.split('=')[0] === name ? option.slice(name.length + 1) : undefined;
  }
  // A path, such as /Engine/sky.hlsl, is no option.
  const dashed = option.replace(/^\/(?=[^/.]*$)/, '-');
  return dashed.startsWith(name) ? (next ?? option.slice(2)) : undefined;
}

/** The last one wins, as it does in the compiler. */
export function optionValue(args: string[], name: Name): string | undefined {
  return grouped(args)
    .flatMap((group) => valueIn(group, name) ?? [])
    .at(-1);
}

function filter(args: string[], names: Name[], keep: boolean): string[] {
  const named = (group: string[]): boolean => names.some((n) => valueIn(group, n) !== undefined);
  return grouped(args)
    .filter((group) => named(group) === keep)
    .flat();
}

export function withoutOption(args: string[], ...names: Name[]): string[] {
  return filter(args, names, false);
}

export function onlyOptions(args: string[], ...names: Name[]): string[] {
  return filter(args, names, true);
}

/** An empty value removes the option. */
export function withOption(args: string[], name: Name, value: string): string[] {
  const others = withoutOption(args, name);
  if (value === '') return others;
  if (name.startsWith('--')) return [...others, `${name}=${value}`];
  return name === '-O' ? [...others, name + value] : [...others, name, value];
}

export function skippedPasses(args: string[]): string[] {
  return (optionValue(args, '--skip') ?? '').split(',').filter(Boolean);
}

export function withSkipped(args: string[], pass: string, skip: boolean): string[] {
  const others = skippedPasses(args).filter((other) => other !== pass);
  return withOption(args, '--skip', (skip ? [...others, pass] : others).join(','));
}
