// The repeat with extensions never gives a worse message than stock LLVM.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Outcome } from '../../sdk/node.ts';
import { coreExamples, timeLimit } from './examples.ts';
import { engine } from './support.ts';

async function compile(content: string, args: string[] = []) {
  const request = { files: [{ name: 'a.hlsl', content }], args, timeLimit };
  return (await engine.compile(request, { quiet: true })).trace;
}

const errorsOf = ({ diagnostics }: Outcome) =>
  diagnostics.filter(({ severity }) => severity === 'error');

const compute = (parameters: string) =>
  `RWBuffer<uint> Out;\n[numthreads(1, 1, 1)] void main(${parameters}) {}`;

test.each([
  [compute('uint i : SV_GroupIdx'), 2, "unknown HLSL semantic 'SV_GroupIdx'"],
  [
    `struct In { uint i : SV_GroupIdx; };\n${compute('In given')}`,
    1,
    "unknown HLSL semantic 'SV_GroupIdx'",
  ],
  [compute('float4 at : SV_Position'), 2, 'SV_Position'],
  ['float4 main() : SV_Targt { return 1; }', 1, "unknown HLSL semantic 'SV_Targt'"],
  [
    'float4 main(float4 at : SV_Position) : SV_Targt { return at; }',
    1,
    "unknown HLSL semantic 'SV_Targt'",
  ],
  ['RWBuffer<uint> Out;\nBuffer<int', 2, "expected '>'"],
  ['void f() { RWTexture2D<uint> t = 1; }\n#include "absent.h"', 2, "'absent.h' file not found"],
  ['RWTexture2D<float> a;\n#include "absent.h"\nTexture2D b;', 2, "'absent.h' file not found"],
])('%j has its error at line %d', async (source, line, message) => {
  const trace = await compile(source);
  expect(trace.status).toBe('error');
  expect(errorsOf(trace)[0]).toMatchObject({ line, message: expect.stringContaining(message) });
});

/** Each takes a token and the text on both sides of it. */
const damages = {
  'cut short': (before: string) => before,
  dropped: (before: string, _: string, after: string) => before + after,
  doubled: (before: string, token: string, after: string) => `${before}${token} ${token}${after}`,
  misspelt: (before: string, token: string, after: string) => `${before}${token}q${after}`,
  'missing include': (before: string, token: string, after: string) =>
    `${before}\n#include "absent.h"\n${token}${after}`,
};

// Those that ask for stock LLVM fail undamaged.
const shaders = coreExamples.filter(
  ({ file, args }) => file.endsWith('.hlsl') && !args.includes('--stock'),
);

const damaged = fc
  .tuple(
    fc.constantFrom(...shaders),
    fc.constantFrom(...Object.values(damages)),
    fc.noBias(fc.nat()),
  )
  .map(([{ content }, damage, place]) => {
    const code = content.replace(/\/\/.*/g, '');
    const tokens = [...code.matchAll(/"[^"]*"|\w+|\S/g)];
    const { 0: token, index } = tokens[place % tokens.length]!;
    return damage(code.slice(0, index), token, code.slice(index + token.length));
  });

test("a damaged example that stock Clang refuses gets an error in the person's own text", async () => {
  const numRuns = Number(process.env.DXSTEP_RUNS ?? 100);
  let refused = 0;
  const holds = async (source: string) => {
    const trace = await compile(source, ['-T', 'cs_6_6']);
    const stock = trace.stock ?? trace;
    const [theirs] = errorsOf(stock);
    // What is left may be HLSL that only the extensions know.
    if (stock.status !== 'error' || theirs?.pass !== 'clang-codegen' || trace.status === 'ok')
      return;
    refused++;
    expect(trace.status).toBe('error');
    const errors = errorsOf(trace);
    expect(errors[0]?.message).not.toMatch(/dxstep|llvm\./);
    expect(errors.map(({ file }) => file).join()).not.toContain('dxstep');
    if (theirs.line !== null)
      expect(errors[0]).toMatchObject({ file: 'a.hlsl', line: expect.any(Number) });
  };
  await fc.assert(fc.asyncProperty(damaged, holds), { seed: 13, numRuns, endOnFailure: true });
  expect(refused).toBeGreaterThan(numRuns / 2);
});
