// Times a textured and lit picture, from Clang's first IR and from the final DXIL, at three sizes.
//
//   npm run bench draw

import { render } from '../../sdk/execute/index.ts';
import { runExample } from '../api/examples.ts';
import { lastStep } from '../api/execute-support.ts';
import { engine } from '../api/support.ts';

const repeats = 7;
const run = await runExample('globe.hlsl');

// Without its vertex shader, the pixel shader covers every pixel.
for (const [scene, partner] of Object.entries({ sphere: 'VS', 'full screen': '' })) {
  for (const side of [256, 512, 1024]) {
    const medians = [];
    for (const step of side === 256 ? [lastStep(run), 0] : [lastStep(run)]) {
      const times = [];
      while (times.length < repeats) {
        const started = performance.now();
        const { status, message } = await render(run, step, { size: [side, side], partner });
        times.push(performance.now() - started);
        if (status !== 'ok') throw new Error(message);
      }
      medians.push(times.sort((a, b) => a - b)[repeats >> 1]!);
    }
    const [last = 0, first] = medians;
    const early = first
      ? `; first IR ${Math.round(first)} ms, ${(first / last).toFixed(1)} times that`
      : '';
    console.log(`${scene}, ${side}×${side}: final DXIL ${Math.round(last)} ms${early}`);
  }
}
engine.close();
