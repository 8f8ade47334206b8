// Which of LLVM's files are compiled together.

import { expect, test } from 'vitest';
import { groupSources } from '../../scripts/batches.ts';
import { joinSources, planBatches, relink } from '../../toolchain/batches.ts';

const plan = (...texts: string[]) =>
  planBatches(texts.map((text, index) => ({ text, index }))).map((batch) =>
    batch.map(({ index }) => index),
  );

test.for([
  'static bool isDead(Instruction *I) { return true; }',
  'static SmallVector<int, 4>\nisDead(Instruction *I) {}',
  'static cl::opt<bool> isDead("dead", cl::init(false));',
  'namespace {\nbool isDead(Value *V) { return true; }\n}',
  'namespace {\nstruct isDead : Base {};\n}',
  'STATISTIC(isDead, "Number of dead ones");',
  'using isDead = int;',
])('a file that uses a name stays apart from one that declares it: %s', (text) => {
  expect(plan(text, 'void Pass::run() {\n  isDead(nullptr);\n}', 'void Other::run() {}')).toEqual([
    [0, 2],
    [1],
  ]);
});

test('a member, a comment or a string of that name does no harm', () => {
  const user = 'void Pass::run() {\n  // isDead\n  I->isDead("isDead");\n}';
  expect(plan('static bool isDead() {}', user)).toEqual([[0, 1]]);
});

test('a batch has a size limit', () => {
  const large = '\n'.repeat(300_000);
  expect(plan(large, large, '')).toEqual([[0, 2], [1]]);
});

test("a file's macros do not reach the next", () => {
  const files = [
    { file: 'a.cpp', text: '#define DEBUG_TYPE "a"\n#  define X(y) y\n' },
    { file: 'b.cpp', text: '' },
  ];
  expect(joinSources(files)).toBe(
    '#include "a.cpp"\n#undef DEBUG_TYPE\n#undef X\n#include "b.cpp"\n',
  );
});

test('a library is made of batches, and of no file that is left out', () => {
  const compile = 'build lib/b.cpp.o: CXX_COMPILER__Support b.cpp\n';
  const made = (objects: string) =>
    `${compile}build libSupport.a: CXX_STATIC_LIBRARY_LINKER__Support ${objects} lib/c.c.o || gen\n` +
    `build obj.Support: phony ${objects}\n`;
  const standIns = new Map([
    ['lib/a.cpp.o', 'lib/a.batch.cpp.o'],
    ['lib/alone.cpp.o', 'lib/alone.cpp.o'],
  ]);
  expect(relink(made('lib/a.cpp.o lib/b.cpp.o lib/alone.cpp.o'), standIns)).toBe(
    made('lib/a.batch.cpp.o lib/alone.cpp.o'),
  );
});

test("dxstep's own files share a batch only where none can change what another means", () => {
  const sources = Object.entries({
    'dxil/A.cpp': 'using namespace llvm;\nusing namespace dxstep;\n',
    'dxil/deep/B.cpp': 'using namespace dxstep;\nusing namespace llvm;\n',
    'dxil/Clang.cpp': 'using namespace clang;\nusing namespace dxstep;\n',
    'dxil/Macro.cpp': 'using namespace llvm;\nusing namespace dxstep;\n#define OP(N) N\n',
    'dxil/Using.cpp': 'using namespace llvm;\nusing namespace dxstep;\nusing dxil::Kind;\n',
    'inspect/C.cpp': 'using namespace llvm;\nusing namespace dxstep;\n',
  }).map(([path, text]) => ({ path, text }));
  expect(groupSources(sources)).toEqual([['dxil/A.cpp', 'dxil/deep/B.cpp']]);
});
