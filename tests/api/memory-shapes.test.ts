// Variables that the optimizer reaches as scalars of other sizes than their own.

import { expect, test } from 'vitest';
import { check } from '../hunt/check.ts';
import { shaderOf, sync } from './defect-cases.ts';
import { engine } from './support.ts';

test.for([
  [
    'half of a 64-bit scalar that has atomics',
    'groupshared uint64_t G[4];',
    `G[i] = i; InterlockedMax(G[i], uint64_t(i) << 32 | 5); ${sync} Out[i] = uint(G[i ^ 1]);`,
  ],
  [
    'a struct of mixed sizes',
    'struct S { uint a; int64_t b; int64_t2 c; }; groupshared S G[4];',
    `S s = { i, 1, 9, i }; G[i] = s; ${sync} Out[i] = G[i ^ 1].a + uint(G[i ^ 1].c.y);`,
  ],
  [
    'a piece of a struct that is only copied',
    'struct S { int64_t a; int b, c, d; }; StructuredBuffer<S> From; groupshared S G[4];',
    `S s = From[i]; s.a = i; G[i] = s; ${sync} Out[i] = G[i ^ 1].c + int(G[i ^ 1].a);`,
  ],
  ['a table of halves', 'static const half T[4] = { 4, 6, 7, 1 };', 'Out[i] = T[i];'],
  [
    'a wide vector that is loaded as words',
    'RWByteAddressBuffer B;',
    'B.Store<uint64_t4>(i * 32, In[i] * 0x100000003LL); Out[i] = B.Load4(i * 32);',
  ],
  [
    'a struct with padding that is cleared',
    'struct S { uint a; uint64_t b; }; RWStructuredBuffer<S> To;',
    'To[i] = (S)0;',
  ],
])('%s is valid, and keeps its values', async ([, head, body]) => {
  const files = [{ name: 'a.hlsl', content: shaderOf(`${head} static dword Unknown;`, body) }];
  const args = ['-T', 'cs_6_6', '-enable-16bit-types'];
  const { run, finding } = await check(engine, { files, args });
  expect(run.extended).toBe(true);
  expect(finding).toBeUndefined();
});
