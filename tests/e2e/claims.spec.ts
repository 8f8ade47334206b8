// The panes claim nothing that is untrue of the finished shader, or of the input in the editor.

import { decodeLink } from '../../sdk/link/index.ts';
import {
  expect,
  expectAccessible,
  finished,
  open,
  paste,
  selectStep,
  showPane,
  stepTitle,
  test,
} from './support.ts';

const source = `Buffer<float> Albedo : register(t0);
RWBuffer<float> Out : register(u0);
RWBuffer<uint64_t> Ticks : register(u1);
void tick(uint i) { Ticks[i] += Albedo[i]; }
[RootSignature("DescriptorTable(UAV(u0))")] [numthreads(1, 1, 1)]
void main() { Out[0] = 2; }
`;
const args = ['-T', 'cs_6_6'];

test('what a later pass removes has its name, and is no warning', async ({ page }) => {
  await open(page, { source, args, step: 'clang-codegen' });
  const root = await showPane(page, 'root-signature');
  await expect(root).toContainText(/Albedo.* removed later by/);
  await expect(root.locator('.notice.warning')).toHaveCount(0);

  const flag = (await showPane(page, 'flags')).locator('[data-flag=Int64Ops]');
  await expect(flag).toContainText('removed later by');
  await expect(flag).not.toContainText('Needs');

  const row = (await showPane(page, 'bindings')).locator('[data-binding=Albedo]');
  const pass = row.locator('.bindings-removal button');
  const name = await pass.innerText();
  await expectAccessible(page);
  await pass.click();
  await expect(stepTitle(page)).toHaveText(name);
  await expect(row).toHaveClass('is-removed');
});

test('two shaders that both fail in Clang are not called the same', async ({ page }) => {
  await open(page, { source: source.replace('= 2', '= one'), args, pane: 'compare' });
  const pane = page.locator('[data-pane=compare]');
  await pane.getByRole('button', { name: 'Pin this run' }).click();
  await paste(page, source.replace('= 2', '= other'));
  await expect(pane.getByRole('row', { name: /^First error/ })).toContainText(/'one'.*'other'/);
  await expect(pane).not.toContainText('same IR');
});

test('a reduction of an earlier input is not shown as a success', async ({ page }) => {
  await open(page, { source: 'int spare;\nexport int f() { return one; }\n', args: ['--stock'] });
  const pane = await showPane(page, 'reduce');
  await pane.getByRole('button', { name: 'Reduce' }).click();
  await expect(pane.locator('.notice.ok')).toContainText('Reduced', { timeout: 60_000 });
  await paste(page, source);
  await expect(pane).toContainText('an earlier input', { timeout: 60_000 });
  await expect(pane.locator('.notice.ok')).toHaveCount(0);
});

test("a report's link follows the step, and refused options give no report", async ({ page }) => {
  await open(page, { source, args });
  const pane = await showPane(page, 'report');
  const linkedStep = async () => {
    const link = /<(http[^>]*)>/.exec(await pane.innerText())?.[1];
    return link && (await decodeLink(link)).step;
  };
  for (const pass of ['dxil-op-lower', 'clang-codegen']) {
    await selectStep(page, pass);
    await expect.poll(linkedStep, { timeout: 60_000 }).toBe(pass);
  }

  await finished(page, 'ok');
  await page.getByLabel('More options').fill('--no-such-option');
  await page.keyboard.press('Enter');
  await expect(pane).toContainText('The options are refused');
  await expect(pane).not.toContainText('compiles without an error');
});
