import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backtest, read } from 'tapecast';
import type { Comparison, Measure, Row } from '../comparison.ts';
import { dataFolder } from '../paths.ts';
import { barsAsCsv } from '../seeded-files.ts';
import { cliCommand, timeCommand } from '../timed.ts';
import { againstWholeJobPeer, FIRST_CUTOFF, type Repeated } from '../whole-job-peer.ts';

export const panel: Row = {
  target: '4× the whole-job peer, looped',
  async *measure({ quick }, scratch) {
    const folder = join(dataFolder, 'market/us_panel');
    if (!existsSync(folder)) return;
    const files = readdirSync(folder)
      .map((name) => join(folder, name))
      .slice(0, quick ? 2 : undefined);
    const command = cliCommand(['forecast', '--each', ...files, '--model=lstm', '--from', FIRST_CUTOFF]);
    async function repeated(): Promise<Repeated[]> {
      const runs: Repeated[] = [];
      const onSeries = (result: Repeated['result']): unknown =>
        runs.push({ files: [files[runs.length]], inputs: false, lstm: {}, result });
      await backtest(await read(files), { each: true, models: ['lstm'], from: FIRST_CUTOFF, onSeries });
      return runs;
    }
    yield await againstWholeJobPeer(
      { work: `lstm with --each on ${files.length} stocks`, command, first: timeCommand(command) },
      repeated,
      1,
      scratch,
    );
  },
};

export const market: Row = {
  target: '500 series of 6,000 rows within 1.5 GB, time linear in their number, two cores 1.8× one',
  // eslint-disable-next-line @typescript-eslint/require-await -- nothing may run beside the timed processes
  async *measure({ quick }, scratch) {
    const [few, many] = quick ? [1, 2] : [50, 500];
    mkdirSync(join(scratch, 'market'));
    const files = Array.from({ length: many }, (_, seed) => join(scratch, 'market', `S${seed}.csv`));
    for (const [seed, file] of files.entries()) writeFileSync(file, barsAsCsv(quick ? 1500 : 6000, seed));
    const timed = (count: number, { threads = 2, cores = 2 } = {}): Measure => {
      const { file, args } = cliCommand([
        'forecast',
        '--each',
        ...files.slice(0, count),
        `--threads=${threads}`,
      ]);
      const { ms, peakMb } = timeCommand(
        cores === 1 ? { file: 'taskset', args: ['-c', '0', file, ...args] } : { file, args },
      );
      return { ms, peakMb };
    };
    const two = timed(few);
    const beside = (work: string, ours: Measure): Comparison => ({
      work,
      ours,
      alone: true,
      note: `${(ours.ms / two.ms).toFixed(2)}× the first`,
    });
    yield { work: `${few} series, two cores`, ours: two, alone: true };
    // With one thread on two cores, V8 still compiles and collects garbage on the other.
    if (spawnSync('taskset', ['-c', '0', 'true']).status === 0)
      yield beside(`${few} series, one core`, timed(few, { threads: 1, cores: 1 }));
    yield beside(`${few} series, one thread on two cores`, timed(few, { threads: 1 }));
    yield beside(`${many} series, two cores`, timed(many));
  },
};
