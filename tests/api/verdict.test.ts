// The verdict on a result: its container and bitcode, its hash, and where an error comes from.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { placeErrors, unverifiedSteps, verdictOf, type Run } from '../../sdk/node.ts';
import { assemble, partsOf } from './container-support.ts';
import { compile, engine } from './support.ts';
import { endless, illTyped, profile, shader, sharedAtomic, sound } from './verdict-support.ts';

const lineOf = (text: string, line = 0) => text.split('\n')[line - 1];
const validationOf = async (container: Uint8Array) =>
  (await engine.call('validate', {}, { files: { container } })).validation;

describe('the hash', async () => {
  const run = await compile(sound, [...profile, '-Fh', 'a.h']);
  const hashOf = ({ container }: Run) => Buffer.from(container!).toString('hex', 4, 20);

  test('is given to a valid container, in every output', async () => {
    expect(run.trace.validation).toEqual({ valid: true, errors: [], hash: 'right' });
    expect((await compile(run.container!)).trace.validation).toEqual(run.trace.validation);
    const header = new TextDecoder().decode(run.outputs.header);
    const bytes = header.match(/0x\w\w/g)!.map(Number);
    expect(bytes).toEqual([...run.container!]);
  });

  test('is all that --stock lacks', async () => {
    const stock = await compile(sound, [...profile, '--stock']);
    expect(stock.trace.validation).toMatchObject({ valid: true, hash: 'missing' });
    expect(hashOf(stock)).toMatch(/^0+$/);
    expect(stock.container!.subarray(20)).toEqual(run.container!.subarray(20));
  });

  test('is not given to an invalid container', async () => {
    expect(hashOf(await compile(endless, profile))).toMatch(/^0+$/);
  });

  test('is checked in a container that is opened', async () => {
    const { trace } = await compile(run.container!.with(7, run.container![7]! ^ 1));
    expect(trace.validation).toMatchObject({ valid: false, hash: 'wrong' });
  });

  // The last block is laid out in one of two ways, by how much of it is filled.
  test.each<[number, string]>([
    [4, '7eecc804f49118a1748be32de9b7a825'],
    [56, 'bcd164a33a43dd8fecdde9b8054d9653'],
    [60, '1597492065e826d8c89dc02bb25ec6c4'],
  ])('of a container with %i private bytes is %s', async (size, hash) => {
    const container = assemble({ PRIV: Buffer.alloc(size, 7), RTS0: emptyRoot });
    container.write(hash, 4, 'hex');
    expect(await validationOf(container)).toMatchObject({ valid: true, hash: 'right' });
  });
});

const emptyRoot = Buffer.from(Uint32Array.of(2, 0, 24, 0, 24, 0).buffer);

describe("a container's parts", async () => {
  const parts = partsOf(
    await compile(
      `Buffer<float4> Tint : register(t3);
      float4 main(float2 uv : UV) : SV_Target { return Tint[uv.x]; }`,
      ['-T', 'ps_6_0', '--repair'],
    ),
  );
  const changed = (name: string, at: number, value: number) => ({
    [name]: Buffer.from(parts[name]!.with(at, value)),
  });
  const uv = (name: string) => parts[name]!.indexOf('UV');
  const records = 4 + parts.PSV0!.readUInt32LE(0) + 8;

  test('are right as they are', async () => {
    expect((await validationOf(assemble(parts))).errors).toEqual([]);
  });

  test.each<[string, string, Record<string, Buffer | undefined>]>([
    ['CONTAINER.PARTMISSING', 'PSV0', { PSV0: undefined }],
    ['CONTAINER.PARTMISSING', 'DXIL', { DXIL: undefined }],
    ['CONTAINER.PARTREPEATED', 'SFI0', { SFI0again: parts.SFI0 }],
    ['CONTAINER.PARTINVALID', 'RDAT', { RDAT: Buffer.alloc(8) }],
    ['CONTAINER.PARTMATCHES', 'features', changed('SFI0', 0, 1)],
    ['CONTAINER.PARTMATCHES', 'ISG1', changed('ISG1', uv('ISG1'), 88)],
    ['CONTAINER.CONTENTMATCHES', 'Tint', changed('PSV0', records + 8, 2)],
    ['CONTAINER.CONTENTMATCHES', 'signature', changed('PSV0', uv('PSV0'), 88)],
    ['CONTAINER.CONTENTINVALID', 'PSV0', { PSV0: parts.PSV0!.subarray(0, 40) }],
    ['CONTAINER.UNUSEDITEMINTABLE', 'V', changed('PSV0', uv('PSV0'), 0)],
    ['CONTAINER.ROOTSIGNATUREINCOMPATIBLE', 't3', { RTS0: emptyRoot }],
    ['SM.PROGRAMVERSION', '6.1', changed('DXIL', 0, 0x61)],
    ['BITCODE.VALID', 'does not start', changed('DXIL', 24, 0)],
  ])('break %s: %s', async (rule, words, change) => {
    expect((await validationOf(assemble({ ...parts, ...change }))).errors).toContainEqual(
      expect.objectContaining({ rule, message: expect.stringContaining(words) }),
    );
  });

  test('are never valid by accident when cut short', async () => {
    const cut = fc
      .constantFrom('DXIL', 'PSV0', 'ISG1', 'SFI0')
      .chain((name) =>
        fc.nat(parts[name]!.length - 5).map((size) => ({ [name]: parts[name]!.subarray(0, size) })),
      );
    await fc.assert(
      fc.asyncProperty(cut, async (change) => {
        expect((await validationOf(assemble({ ...parts, ...change }))).valid).toBe(false);
      }),
      { seed: 15, numRuns: 30 },
    );
  });
});

describe('an error', () => {
  test("of the shader's own has its source line, from the first IR on", async () => {
    const run = await compile(endless, profile);
    expect(verdictOf(run.trace)).toBe('invalid');
    expect(run.trace.status).toBe('ok');
    expect(run.trace.validation.errors).toMatchObject([
      { rule: 'FLOW.DEADLOOP', fault: 'shader', line: 4, pass: 'clang-codegen' },
    ]);
  });

  test('about a function without a body says which one the shader left undefined', async () => {
    const source = shader('uint scale(uint by);', 'Out[i] = scale(i);');
    const { errors } = (await compile(source, profile)).trace.validation;
    const error = errors.find(({ rule }) => rule === 'DECL.DXILFNEXTERN');
    expect(error).toMatchObject({ fault: 'shader', pass: 'clang-codegen' });
    expect(error!.message).toContain('scale(unsigned int), which it declares and never defines');
  });

  test('about a resource has its variable and its declaration', async () => {
    const source = shader('cbuffer Wide { uint4 Cells[4200]; };', 'Out[i] = Cells[i].y;');
    expect((await compile(source, profile)).trace.validation.errors).toMatchObject([
      { fault: 'shader', variable: 'Wide', line: 2 },
    ]);
  });

  test('in a record code is blamed on the writer, and has its instruction', async () => {
    const { trace } = await compile(sharedAtomic, profile);
    const [error] = trace.validation.errors;
    expect(error).toMatchObject({
      rule: 'BITCODE.VALID',
      fault: 'compiler',
      pass: 'dxil-embed',
      line: 4,
      variable: 'Hits',
    });
    expect(lineOf(trace.output, error!.irLine)).toContain('atomicrmw or');
  });

  test('in the type of a pointer is blamed on the pass that made it', async () => {
    const source = shader(
      'groupshared uint Ping[4], Pong[4];',
      `Ping[i] = Out[i]; Pong[i] = Out[7 - i]; GroupMemoryBarrierWithGroupSync();
uint got; if (i > 1) got = Ping[i ^ 1]; else got = Pong[i ^ 1]; Out[i] = got;`,
    );
    const run = await compile(source, profile);
    const error = run.trace.validation.errors.find(({ rule }) => rule === 'BITCODE.VALID')!;
    expect(error.message).toContain('is used as a pointer to');
    expect(error.line).toBe(5);
    const step = run.indexOf(error.step!)!;
    expect(run.trace.steps[step]!.changed).toBe(true);
    expect(lineOf(run.ir(step), error.stepLine)).toContain('getelementptr');
    expect(run.ir(step - 1)).not.toContain(lineOf(run.ir(step), error.stepLine));
  });

  test('that an edit brings in is blamed on the edit', async () => {
    const run = await compile(sound, profile);
    const after = 'dxil-cbuffer-access';
    const content = run.ir(run.indexOf(after)!).replace(/mul i32 (%\w+), 5/, 'udiv i32 $1, 0');
    const { trace } = await engine.compile({
      files: [...run.request.files, { name: 'edit.ll', content }],
      args: [...profile, '--continue=edit.ll', `--after=${after}`],
    });
    expect(trace.validation.errors).toMatchObject([{ pass: 'dxstep-edit' }]);
  });

  test('gets its places later in a run without lines', async () => {
    const request = { files: [{ name: 'a.hlsl', content: sharedAtomic }], args: profile };
    const run = await engine.compile(request, { lines: false });
    expect(run.trace.validation.errors[0]!.irLine).toBeUndefined();
    expect((await placeErrors(run)).errors).toMatchObject([{ line: 4, pass: 'dxil-embed' }]);
  });

  test('in an opened container has its line of IR', async () => {
    const { trace } = await compile((await compile(sharedAtomic, profile)).container!);
    expect(lineOf(trace.output, trace.validation.errors[0]!.irLine)).toContain('atomicrmw');
  });
});

test('a step that leaves ill-typed IR is named, and the tables are those before it', async () => {
  const run = await compile(illTyped, profile);
  const { validation, bindings, tablesNote } = run.trace;
  expect(validation).toMatchObject({
    valid: false,
    errors: [{ rule: 'BITCODE.VALID', pass: 'dxil-resource-access', line: 4 }],
    unverified: { pass: 'dxil-resource-access' },
  });
  expect(bindings.map(({ name }) => name)).toEqual(['Texels', 'Out']);
  expect(tablesNote).toContain('dxil-resource-access');
  const [first] = (await unverifiedSteps(run)).keys();
  expect(first).toBe(run.indexOf('dxil-resource-access'));
});

test('a run without DXIL has no verdict, and a listing has one', async () => {
  expect((await compile(sound, [...profile, '--passes=sroa'])).trace.validation.valid).toBeNull();
  expect((await compile('void main() { nope; }', profile)).trace.validation.valid).toBeNull();
  expect((await compile(sound, [...profile, '-Fc', 'a.ll'])).trace.validation.valid).toBe(true);
});
