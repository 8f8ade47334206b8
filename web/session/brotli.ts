// Unpacks the engine as it arrives. Chromium's DecompressionStream has no Brotli.

import loadDecoder, { BrotliStreamResultCode, DecompressStream } from 'brotli-dec-wasm/web';

const pieceBytes = 2 ** 20;

export function unpackBrotli(): TransformStream<Uint8Array, Uint8Array> {
  let decoder: DecompressStream;
  return new TransformStream({
    async start(): Promise<void> {
      await loadDecoder();
      decoder = new DecompressStream();
    },
    transform(input, controller): void {
      for (let more = true; more;) {
        const piece = decoder.decompress(input, pieceBytes);
        controller.enqueue(piece.buf);
        input = input.subarray(piece.input_offset);
        more = piece.code === BrotliStreamResultCode.NeedsMoreOutput;
        piece.free();
      }
    },
    flush: () => decoder.free(),
  });
}
