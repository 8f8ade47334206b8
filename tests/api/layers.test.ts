import { expect, test } from 'vitest';
import { layerFaults } from '../../scripts/layers.ts';

const faults = (files) => layerFaults(new Map(Object.entries(files)));

test('a use of an earlier folder, or of the entry of the sdk, is allowed', () => {
  expect(
    faults({
      'native/input/A.cpp': '#include "support/B.h"\n#include "llvm/IR/Module.h"',
      'native/support/B.h': '',
      'web/state/a.ts': "import { b } from '../../sdk/browser.ts';",
      'sdk/browser.ts': '',
    }),
  ).toEqual([]);
});

test.each([
  ['native/input/A.cpp', '#include "pipeline/B.h"', 'native/pipeline/B.h', 'comes after'],
  ['native/inspect/A.cpp', '#include "extensions/B.h"', 'native/extensions/B.h', 'only driver/'],
  ['native/new/A.cpp', '#include "support/B.h"', 'native/support/B.h', 'has no place'],
  ['sdk/lit/a.ts', "import type { B } from '../../cli/b.ts';", 'cli/b.ts', 'comes after'],
  ['web/a.ts', "await import('../sdk/core/b.ts');", 'sdk/core/b.ts', 'only sdk/browser.ts'],
  ['cli/a.ts', "export * from '../schema/b.ts';", 'schema/b.ts', 'only sdk/node.ts'],
])('%s may not say %s', (file, text, used, reason) => {
  expect(faults({ [file]: text, [used]: '' })).toEqual([expect.stringContaining(reason)]);
});

test('files may not form a circle, and neither may folders', () => {
  expect(faults({ 'cli/a.ts': "import './b.ts';", 'cli/b.ts': "import './a.ts';" })).toEqual([
    'A circle: cli/a.ts → cli/b.ts → cli/a.ts',
  ]);
  expect(
    faults({
      'sdk/lit/a.ts': "import '../log/b.ts';",
      'sdk/log/b.ts': '',
      'sdk/log/c.ts': "import '../lit/d.ts';",
      'sdk/lit/d.ts': '',
    }),
  ).toEqual(['A circle: sdk/lit/ → sdk/log/ → sdk/lit/']);
});
