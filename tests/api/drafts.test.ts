import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { realign } from '../../sdk/core/draft.ts';
import { compile, engine } from './support.ts';

const numbers = (count) => Array.from({ length: count }, (_, n) => n);

function apply(lines, edits) {
  const result = [...lines];
  for (const { at, remove, insert } of edits.toReversed()) result.splice(at, remove, ...insert);
  return result;
}

/** Each function loses a node of its own to `dce`, and gains one from `loop-unroll`. */
function library(count) {
  const functions = numbers(count).map(
    (n) => `
define void @"f!${n}"(ptr %p) {
entry:
  %dead = load i32, ptr %p, !note !{!"!7 ; ${n}"}
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p, !note !{!"kept ${n}", !{!"shared"}}
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done, !llvm.loop !${n + 1}
done:
  ret void
}
!${n + 1} = distinct !{!${n + 1}, !{!"llvm.loop.unroll.count", i32 2}}
declare !note !{!"declared ${n}"} void @g${n}()
`,
  );
  return `${functions.join('')}\n!named = !{!0}\n!0 = !{!"first"}\n`;
}

describe('in a module of many functions', () => {
  test('each step has the text that LLVM prints, and the edits that lead to it', async () => {
    const passes = ['dce', 'loop-unroll', 'strip-dead-prototypes'];
    const files = [{ name: 'a.ll', content: library(30) }];
    const run = await engine.compile({ files, args: [`--passes=${passes}`] });
    const { steps } = run.trace;
    for (const [index, pass] of passes.entries()) {
      const args = [`--passes=${passes.slice(0, index + 1)}`];
      const { output } = (await engine.compile({ files, args }, { quiet: true })).trace;
      expect(run.ir(steps.findLastIndex((step) => step.pass === pass))).toBe(output);
    }
    for (const [index, { changed }] of steps.entries()) {
      const [before, after] = [run.ir(index - 1), run.ir(index)];
      expect(changed).toBe(before !== after);
      expect(apply(before.split('\n'), run.edits(index)).join('\n')).toBe(after);
    }
    // Halfway through a pass, the text is numbered as LLVM numbers it on reading it.
    const halfway = run.ir(run.indexOf('dce@f!14'));
    expect((await compile(halfway, ['--passes=verify'], 'a.ll')).trace.output).toBe(halfway);
  });

  test('debug information is numbered as LLVM does', async () => {
    const source = numbers(30)
      .map((n) => `export float f${n}(float x) { float y = x * ${n}; return y + x; }`)
      .join('\n');
    const run = await compile(source, ['-T', 'lib_6_6', '-Zi', '--passes=sroa,adce'], 'a.hlsl');
    const { id } = run.trace.steps.filter(({ pass }) => pass === 'sroa')[20];
    const [before, after] = [-1, 0].map((shift) => run.ir(run.indexOf(id) + shift));
    const nodes = (text) => text.slice(text.indexOf('\ndefine'));
    expect(after).not.toBe(before);
    expect(nodes((await compile(after, ['--passes=verify'], 'a.ll')).trace.output)).toBe(
      nodes(after),
    );
  });

  test('the lines that the engine sends grow no faster than the module', async () => {
    const sent = async (count) => {
      let lines = 0;
      await engine.call(
        'compile',
        { file: 'a.ll', args: ['--passes=dce,loop-unroll'] },
        {
          files: { 'a.ll': library(count) },
          onEvent: ({ edits = [] }) => edits.forEach(({ insert }) => (lines += insert.length)),
        },
      );
      return lines;
    };
    // A module of more than 256 globals is printed by another route, so each has its pair of sizes.
    expect((await sent(120)) / (await sent(30))).toBeLessThan(4.4);
    expect((await sent(1500)) / (await sent(150))).toBeLessThan(11);
  });
});

test('realigned edits turn any text into any other, whatever guides them', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 12 });
  const spans = fc.array(fc.tuple(fc.nat(3), fc.nat(3), lines), { maxLength: 4 });
  const property = fc.property(lines, lines, spans, (before, after, gaps) => {
    let end = 0;
    const guide = gaps.map(([gap, remove, insert]) => {
      const at = end + gap;
      end = at + remove;
      return { at, remove, insert };
    });
    const edits = realign(before, after, guide);
    expect(apply(before, edits)).toEqual(after);
    expect(edits.length > 0).toBe(before.join() !== after.join());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
