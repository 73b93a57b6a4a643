import { serve, TapecastError } from '@tapecast/sdk';
import { optionsFrom, type Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { inFlags } from '../wording.ts';

export async function workerCommand(flags: Flags): Promise<void> {
  const { redis, ...options } = (await optionsFrom('worker', flags)).runOptions;
  if (typeof redis !== 'string')
    throw new TapecastError('bad-option', 'Say which Redis to serve, such as --redis redis://host:6379.');
  const onLog = (line: string): boolean => warn(`${new Date().toISOString().slice(0, 19)}Z ${inFlags(line)}`);
  await interruptible(async (signal) => {
    await serve({ ...options, redis, signal, onLog });
    onLog('Stopped.');
  });
}
