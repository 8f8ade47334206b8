// The offload test suite's `imgdiff`, which holds a picture against a golden image.

import { Unsupported } from '../lit/errors.ts';
import { toText } from '../lit/folder.ts';
import { complain, type Process, type Tool } from '../lit/process.ts';
import { decodePng, type Pixels } from './png.ts';

/** Gives the bytes of a golden image, by its path in llvm/offload-golden-images. */
export type GoldenImages = (path: string) => Promise<Uint8Array | undefined>;

const goldenFolder = '%goldenimage_dir/';
const visible = 2.3;

/** As the suite sees a pixel: over black, encoded as sRGB, and against a white of 100. */
function toLab({ bytes }: Pixels, at: number): number[] {
  const [r = 0, g = 0, b = 0] = [0, 1, 2].map((channel) => {
    const linear = ((bytes[at + channel] ?? 0) * (bytes[at + 3] ?? 0)) / 255 ** 2;
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
  });
  const [x = 0, y = 0, z = 0] = [
    (0.4124564 * r + 0.3575761 * g + 0.1804375 * b) / 95.047,
    (0.2126729 * r + 0.7151522 * g + 0.072175 * b) / 100,
    (0.0193339 * r + 0.119192 * g + 0.9503041 * b) / 108.883,
  ].map((part) => (part > (6 / 29) ** 3 ? Math.cbrt(part) : (841 / 108) * part + 4 / 29));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** By the names that the suite's rules have for them. */
function measure(a: Pixels, b: Pixels): Record<string, number> {
  const distances: number[] = [];
  for (let at = 0; at < a.bytes.length; at += 4) {
    if ([0, 1, 2, 3].every((i) => a.bytes[at + i] === b.bytes[at + i])) continue;
    const other = toLab(b, at);
    distances.push(Math.hypot(...toLab(a, at).map((part, i) => part - (other[i] ?? 0))));
  }
  const seen = distances.filter((distance) => distance > visible);
  const sum = (all: number[]): number => all.reduce((total, one) => total + one, 0);
  const count = a.width * a.height;
  return {
    Furthest: distances.reduce((most, one) => Math.max(most, one), 0),
    RMS: Math.sqrt(sum(distances) / count),
    DiffRMS: Math.sqrt(sum(seen) / Math.max(seen.length, 1)),
    PixelPercent: (100 * seen.length) / count,
  };
}

function readRules({ args, session }: Process): [string, number][] {
  const option = (name: string): string | undefined =>
    args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1) ??
    (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
  if (option('-mode') === 'exact') return [['Furthest', 0]];
  const path = option('-rules');
  if (path === undefined) return [['Furthest', visible]];
  const text = toText(session.files.get(path) ?? '').replace(/#.*/g, '');
  const rules = [...text.matchAll(/Type:\s*(\w+)[\s,]*(?:Val:\s*([\d.e+-]+))?/g)];
  if (rules.length === 0) throw new Unsupported(`the rules in ${path}`);
  return rules.map(([, type = '', limit]) => [type, Number(limit)]);
}

export function imgdiff(golden: GoldenImages | undefined): Tool {
  return async (process) => {
    const { args, session } = process;
    const paths = args.filter((arg, index) => arg.endsWith('.png') && args[index - 1] !== '-o');
    const pictures: Pixels[] = [];
    for (const path of paths) {
      const isGolden = path.startsWith(goldenFolder);
      if (isGolden && !golden) throw new Unsupported('golden images, without --golden=DIR');
      const unwritten = session.files.unknown.get(path);
      if (unwritten) throw unwritten;
      const file = isGolden
        ? await golden?.(path.slice(goldenFolder.length))
        : session.files.get(path);
      if (!file) return complain(process, `error: cannot read ${path}`);
      pictures.push(decodePng(file, path));
    }
    const [a, b] = pictures;
    if (!a || !b) return complain(process, 'error: it takes two images');
    if (a.width !== b.width || a.height !== b.height)
      return complain(process, 'error: Image sizes do not match');
    const measures = measure(a, b);
    for (const [type, limit] of readRules(process)) {
      const found = measures[type];
      if (found === undefined || Number.isNaN(limit)) throw new Unsupported(`the rule '${type}'`);
      if (found > limit)
        return complain(process, `${type} is ${found.toPrecision(3)}, above ${limit}`);
    }
    return 0;
  };
}
