// The options of the subcommands that run a shader.

import { readFile } from 'node:fs/promises';
import { runSettingsFromJson, waveSizes, type ExecuteOptions } from '../sdk/node.ts';
import { UsageError, type Invocation } from './invocation.ts';

export const settingsFlags = {
  'inputs=FILE': 'Take the inputs from this YAML file',
  'wave-size=N': 'Lanes in a wave (32)',
  'budget=N': 'Instructions that a run may take',
};

export async function readSettings({ flags, link }: Invocation): Promise<ExecuteOptions> {
  const settings: ExecuteOptions = runSettingsFromJson(link?.extras?.run);
  const [path, thread] = [flags.get('inputs'), flags.get('thread')];
  if (flags.has('wave-size')) {
    settings.waveSize = Number(flags.get('wave-size'));
    if (!waveSizes.includes(settings.waveSize)) {
      throw new UsageError(`--wave-size takes one of ${waveSizes.join(', ')}`);
    }
  }
  if (flags.has('budget')) {
    settings.budget = Number(flags.get('budget'));
    if (!Number.isSafeInteger(settings.budget) || settings.budget < 1) {
      throw new UsageError('--budget takes a number of instructions');
    }
  }
  if (thread !== undefined) {
    const [x, y = 0, z = 0, ...more] = thread.split(',').map(Number);
    settings.thread = runSettingsFromJson({ thread: [x, y, z, ...more] }).thread;
    if (!settings.thread) throw new UsageError('--thread takes X, X,Y or X,Y,Z');
  }
  if (path !== undefined) {
    settings.inputs = await readFile(path, 'utf8').catch((error: Error) => {
      throw new UsageError(`cannot read ${path}: ${error.message}`);
    });
  }
  return settings;
}
