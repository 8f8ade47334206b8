// Pictures as PNG files.

import { convertIndexedToRgb, decode, encode } from 'fast-png';
import type { Picture } from '../../schema/drawing.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';

/** Four bytes for each pixel. */
export type Pixels = Pick<Picture, 'width' | 'height' | 'bytes'>;

const maxPixels = 2 ** 22;

export function encodePng({ width, height, bytes }: Pixels): Uint8Array {
  return encode({ width, height, data: bytes });
}

function readPng(file: Uint8Array): Pixels {
  // The size comes first in the file, and a small file can claim any.
  const header = new DataView(file.buffer, file.byteOffset, file.length);
  const isPng = header.getUint32(0) === 0x89504e47;
  if (isPng && header.getUint32(16) * header.getUint32(20) > maxPixels)
    throw new Error(`it has more than ${maxPixels} pixels`);
  const png = decode(file);
  const { width, height } = png;
  // A file in true colour may suggest a palette too.
  const palette = png.channels === 1 && png.palette !== undefined;
  if (png.depth < 8 && !palette) throw new Error('it has fewer than 8 bits a pixel');
  const data = palette ? convertIndexedToRgb(png) : png.data;
  const channels = data.length / (width * height);
  const scale = png.depth === 16 ? 1 / 257 : 1;
  const bytes = new Uint8Array(width * height * 4).map((_, index) => {
    const [first, channel] = [(index >> 2) * channels, index & 3];
    if (channel === 3 && channels % 2 === 1) return 255;
    const from = channel === 3 ? channels - 1 : channels < 3 ? 0 : channel;
    return Math.round((data[first + from] ?? 0) * scale);
  });
  return { width, height, bytes };
}

/** Throws a CommandError that calls the file `name`. */
export function decodePng(file: Uint8Array, name = 'the image'): Pixels {
  try {
    return readPng(file);
  } catch (error) {
    throw new CommandError('error', `cannot read ${name} as a PNG: ${(error as Error).message}`);
  }
}
