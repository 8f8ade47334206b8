// The Run pane: buffers, one thread's accesses, edited inputs and the search for a miscompile.

import { expect, expectAccessible, open, showPane, test } from './support.ts';

const source = `cbuffer Settings : register(b0) { int Scale; };
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = In[id] * Scale + 700; }
`;

const inputs = `Buffers:
  - { Name: Settings, Format: Int32, Data: [10] }
  - { Name: In, Format: Int32, Stride: 4, Data: [1, 2, 3, 4] }
  - { Name: Out, Format: Int32, Stride: 4, FillSize: 16 }
DescriptorSets:
  - Resources:
      - { Name: Settings, Kind: ConstantBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: In, Kind: StructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Out, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
`;

test('runs a shader on edited inputs, which a reload keeps', async ({ page }) => {
  await open(page, { source, args: ['-T', 'cs_6_6'] });
  const pane = await showPane(page, 'run');
  const values = pane.locator('[data-buffer=Out] td');
  await expect(values.first()).toContainText('70');

  await pane.getByRole('textbox').fill(inputs);
  await pane.getByRole('textbox').blur();
  const results = ['0 → 710', '0 → 720', '0 → 730', '0 → 740'];
  await expect(values).toHaveText(results);
  await expectAccessible(page);

  await pane.getByRole('button', { name: 'Find the miscompile' }).click();
  await expect(pane).toContainText('No miscompile with these inputs');
  await page.reload();
  await expect(values).toHaveText(results);

  await pane.getByRole('button', { name: 'One thread' }).click();
  await expect(pane.locator('tr', { hasText: 'Out' })).toContainText('710');
});

test("one thread's accesses have the types of a cbuffer's members", async ({ page }) => {
  await open(page, {
    source: source.replace('int Scale;', 'int Scale; float Bias;'),
    step: 'dxil-op-lower',
  });
  const pane = await showPane(page, 'run');
  await pane.getByRole('textbox').fill(inputs.replace('[10]', '[-3, 0.5]'));
  await pane.getByRole('textbox').blur();
  await expect(pane.locator('[data-buffer=Out] td').first()).toHaveText('0 → 697');
  await pane.getByRole('button', { name: 'One thread' }).click();
  await expect(pane.locator('tr', { hasText: 'Settings' })).toContainText(
    '-3, 0.5, padding, padding',
  );
  await expect(pane.getByRole('heading', { name: 'Settings' })).toBeVisible();
  await expect(pane).not.toContainText('out of bounds');
});

test('an edit that does not parse clears nothing, and has no invented registers', async ({
  page,
}) => {
  await open(page, {
    source: source.replace(/ : register\(\w+\)/g, ''),
    files: [{ name: 'edit.ll', content: 'define vod @main()' }],
    args: ['--continue=edit.ll', '--after=dxil-cbuffer-access'],
    step: 'dxil-cbuffer-access',
  });
  const pane = await showPane(page, 'run');
  await expect(pane).toContainText('u?');
  await pane.getByRole('button', { name: 'Find the miscompile' }).click();
  await expect(pane).toContainText('The search could not be finished');
  await expect(pane).not.toContainText('No miscompile');
});

test('a missing feature is named as such', async ({ page }) => {
  const node = `struct Work { uint size; };
[Shader("node")] [NodeLaunch("thread")] void main(ThreadNodeInputRecord<Work> input) {}`;
  await open(page, { source: node, args: ['-T', 'lib_6_8'] });
  await expect(page.getByRole('list', { name: 'Diagnostics' })).toContainText(
    'work graphs are not supported yet',
  );
  await expect(page.locator('.status')).toContainText(/supported/i);
});
