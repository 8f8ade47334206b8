// A few of the generated shaders. `npm run hunt` runs as many as are asked for.

import { expect, test } from 'vitest';
import { check } from '../hunt/check.ts';
import { generate } from '../hunt/generate.ts';
import { engine } from './support.ts';
import { diagonal, profile } from './verdict-support.ts';

test('a seed always gives the same shader', () => {
  expect(generate(3)).toEqual(generate(3));
  expect(generate(3).files[0]!.content).not.toBe(generate(4).files[0]!.content);
});

test.each([0, 1, 2, 3])('shader %i is valid and right when repaired', async (seed) => {
  const request = generate(seed);
  request.args.push('--repair');
  expect((await check(engine, request)).finding).toBeUndefined();
});

test('the check notices a miscompile', async () => {
  const request = { files: [{ name: 'a.hlsl', content: diagonal }], args: profile };
  expect((await check(engine, request)).finding?.kind).toBe('wrong in dxil-flatten-arrays');
});
