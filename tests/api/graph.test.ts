// A function's control flow across a step, and the names that the source editor completes.

import { describe, expect, test } from 'vitest';
import { controlFlow, vocabulary, type ControlFlow } from '../../sdk/follow/index.ts';
import { runExample } from './examples.ts';
import { engine } from './support.ts';

const signs = { kept: '', added: '+', removed: '-' };

function sketch({ blocks, edges }: ControlFlow) {
  return {
    blocks: blocks.map(({ change, name }) => signs[change] + name),
    edges: edges.map(({ change, from, to, label, back }) =>
      `${signs[change]}${blocks[from]!.name}>${blocks[to]!.name} ${label}${back ? ' back' : ''}`.trim(),
    ),
  };
}

async function after(pass: string, content: string, name?: string) {
  const run = await engine.compile({
    files: [{ name: 'a.ll', content }],
    args: [`--passes=${pass}`],
  });
  return controlFlow(run, run.trace.steps.length - 1, { name });
}

describe('the control flow', () => {
  test('marks what a step adds, and labels the edges', async () => {
    const flow = await after(
      'break-crit-edges',
      `define void @f(i32 %x, i1 %again) {
entry:
  switch i32 %x, label %end [ i32 1, label %loop i32 -2, label %loop ]
loop:
  br i1 %again, label %loop, label %exit
exit:
  ret void
end:
  ret void
}`,
    );
    const { blocks, edges } = sketch(flow);
    expect(blocks).toEqual(expect.arrayContaining(['entry', 'loop', '+loop.loop_crit_edge']));
    expect(edges).toEqual(
      expect.arrayContaining([
        'entry>end default',
        'loop>exit false',
        '+loop>loop.loop_crit_edge true',
        '+loop.loop_crit_edge>loop  back',
        '-loop>loop true back',
        '-entry>loop 1, -2',
      ]),
    );
  });

  test('knows a block without a label after its number has changed', async () => {
    const flow = await after(
      'dce',
      `define i32 @f(i32 %x, i1 %c) {
  %1 = add i32 %x, 1
  br i1 %c, label %2, label %4
2:
  %3 = mul i32 %x, %x
  br label %4
4:
  ret i32 %x
}`,
    );
    expect(sketch(flow)).toEqual({
      blocks: ['%0', '%1', '%2'],
      edges: ['%0>%1 true', '%0>%2 false', '%1>%2'],
    });
    expect(flow.blocks[1]).toMatchObject({
      before: { instructions: 2 },
      after: { instructions: 1 },
    });
  });

  test('has the lines of each block, and any function of either side', async () => {
    const run = await runExample('branch.hlsl');
    const first = await controlFlow(run, 0, { name: '_Z4mainj', lines: true });
    expect(sketch(first).blocks).toEqual(['entry', 'if.then', 'if.end']);
    expect(first.functions).toContainEqual({ name: '_Z4mainj', title: 'main(unsigned int)' });
    const { source, after: lines } = first.blocks[1]!;
    expect(source).toEqual([{ file: 'branch.hlsl', line: 7 }]);
    expect(run.ir(0).split('\n')[lines!.last - 1]).toContain('br label %if.end');

    const inlined = run.indexOf('always-inline')!;
    const gone = await controlFlow(run, inlined, { name: '_Z4mainj' });
    expect(sketch(gone).blocks).toEqual(['-entry', '-if.then', '-if.end']);
    const largest = await controlFlow(run, inlined, { name: 'absent' });
    expect(largest.name).toBe('main');
    expect(sketch(largest).blocks).toEqual(['entry', '+if.then.i', '+_Z4mainj.exit']);
  });

  test('is empty where there is no function', async () => {
    expect(await after('globaldce', '@g = global i32 0')).toMatchObject({ name: null, blocks: [] });
  });
});

test('the vocabulary has Clang’s names and the extensions’, and no inner ones', async () => {
  const words = await vocabulary(engine);
  expect(words).toEqual(
    expect.arrayContaining([
      { name: 'float', kind: 'type' },
      { name: 'half3x4', kind: 'type' },
      { name: 'RWTexture3D', kind: 'type' },
      { name: 'lerp', kind: 'intrinsic', signature: 'float3 lerp(float3, float3, float3)' },
      { name: 'sincos', kind: 'intrinsic' },
      { name: 'RAY_FLAG_NONE', kind: 'constant' },
      { name: 'SV_Target', kind: 'semantic' },
    ]),
  );
  expect(words.filter(({ name }) => name.startsWith('_'))).toEqual([]);
});
