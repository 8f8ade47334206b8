// The validator's rules on a module. Each is broken by one change to a module that is valid.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codeGroups } from './rules/code.ts';
import { type Module, op, writeModule } from './rules/module.ts';
import { resourceGroups } from './rules/resources.ts';
import { signatureGroups } from './rules/signatures.ts';
import { stageGroups } from './rules/stages.ts';
import { engine, root } from './support.ts';

const groups = { ...codeGroups, ...resourceGroups, ...signatureGroups, ...stageGroups };

async function errorsOf(module: Module) {
  const files = { 'step.ll': writeModule(module) };
  return (await engine.call('validate', {}, { files })).validation.errors;
}

describe.each(Object.entries(groups))('%s', (_, { valid, breaches }) => {
  test('the module is valid as it is', async () => {
    expect(await errorsOf(valid)).toEqual([]);
  });

  test.each(Object.entries(breaches))('%s', async (rule, change) => {
    const errors = await errorsOf({ ...valid, ...change });
    expect(errors.map((error) => error.rule)).toContain(rule);
  });
});

test('a rule can be the fault of either side', async () => {
  const { valid } = groups.records;
  const byCompiler = {
    ...valid,
    profile: 'vs_6_1',
    ...groups.records.breaches['SM.64BITRAWBUFFERLOADSTORE'],
  };
  const byShader = { ...valid, profile: 'vs_6_0', body: op('i32', 'viewID.i32', 138) };
  const error = (fault: string) => expect.objectContaining({ rule: 'SM.OPCODE', fault }) as object;
  expect(await errorsOf(byCompiler)).toContainEqual(error('compiler'));
  expect(await errorsOf(byShader)).toContainEqual(error('shader'));
});

test('an error names its resource and what is wrong in this case', async () => {
  const module = { ...groups.records.valid, ...groups.records.breaches['SM.CBUFFERSIZE'] };
  const [error] = await errorsOf(module);
  expect(error).toMatchObject({
    message: 'A cbuffer is larger than 65536 bytes. It has 65540.',
    variable: 'R',
  });
});

test("a load from a library's array of UAVs needs no flag, as in DXC", async () => {
  const { valid } = groups.library;
  const reading = (type: string, address: string): Module => ({
    ...valid,
    globals: `%T = type { <4 x float> }\n@r = external constant ${type}`,
    srvs: [],
    uavs: [{ symbol: `${type}* @r`, fields: 'i32 10, i1 0, i1 0, i1 0, !{i32 0, i32 9}' }],
    body: valid.body!.replace('%Float* @r', `%T* ${address}`).replaceAll('%Float', '%T'),
  });
  const second = 'getelementptr ([2 x %T], [2 x %T]* @r, i32 0, i32 1)';
  expect(await errorsOf(reading('[2 x %T]', second))).toEqual([]);
  expect(await errorsOf(reading('%T', '@r'))).toMatchObject([{ rule: 'META.FLAGSUSAGE' }]);
});

/** The names in the rows of Rules.def that begin with `macro`. */
function listRules(macro: string): string[] {
  const table = readFileSync(join(root, 'native/validate/Rules.def'), 'utf8');
  return [...table.matchAll(new RegExp(`^${macro}\\(([A-Z][a-z]+)(\\w+)`, 'gm'))].map(
    ([, family, name]) => `${family}.${name}`.toUpperCase(),
  );
}

test('every rule on a module is broken above', () => {
  const ofContainer = /^(BITCODE\.|CONTAINER\.|SM\.PROGRAMVERSION)/;
  const broken = Object.values(groups).flatMap(({ breaches }) => Object.keys(breaches));
  expect(broken.sort()).toEqual(
    listRules('RULE')
      .filter((rule) => !ofContainer.test(rule))
      .sort(),
  );
});

test('the docs name every rule that is left out', () => {
  const page = readFileSync(join(root, 'docs/validation.md'), 'utf8');
  const named = listRules('LEFT_OUT').map((rule) => rule.replace(/LINALG.*/, 'LINALG*'));
  expect(named.filter((rule) => !page.includes(`\`${rule}\``))).toEqual([]);
});
