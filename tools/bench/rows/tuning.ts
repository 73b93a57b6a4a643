import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { backtest, read, type TuneResult } from 'tapecast';
import type { Row } from '../comparison.ts';
import { dataFolder } from '../paths.ts';
import { cliCommand, timeCommand } from '../timed.ts';
import { againstWholeJobPeer, type Repeated } from '../whole-job-peer.ts';

const dayBefore = (date: string): string => new Date(Date.parse(date) - 1).toISOString().slice(0, 10);

/** Each trial as a backtest of the folds that it reached, then the winner and the untuned model on the later rows. */
async function backtestsOf(file: string, { search, config }: TuneResult): Promise<Repeated[]> {
  const data = await read(file);
  const runOf = async (values: object, options: object): Promise<Repeated> => {
    const lstm = Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name.replace('lstm.', ''), value as unknown]),
    );
    const result = await backtest(data, {
      horizons: config.horizons,
      models: [{ model: 'lstm', ...lstm }],
      ...options,
    });
    return { files: [file], inputs: false, lstm, result };
  };
  const { from, refit, until, trials, best } = search;
  const runs = [await runOf(trials[0].values, { from, refit, asOf: until })];
  const cutoffs = [...new Set(runs[0].result.fits.map(({ cutoff }) => cutoff))];
  for (const { values, folds } of trials.slice(1))
    runs.push(
      await runOf(values, { from, refit, asOf: folds < cutoffs.length ? dayBefore(cutoffs[folds]) : until }),
    );
  for (const trial of [0, best]) runs.push(await runOf(trials[trial].values, { from: config.from }));
  return runs;
}

export const tuning: Row = {
  target: '4× the whole-job peer, looped',
  async *measure({ quick }, scratch) {
    const file = join(dataFolder, 'thesis/GS.csv');
    if (!existsSync(file)) return;
    const trials = quick ? 2 : 100;
    const command = cliCommand(['tune', file, `--trials=${trials}`, ...(quick ? ['--refit=never'] : [])]);
    const first = timeCommand(command);
    const repeated = (): Promise<Repeated[]> => backtestsOf(file, first.output as TuneResult);
    yield await againstWholeJobPeer(
      { work: `tune lstm on GS, ${trials} trials`, command, first },
      repeated,
      1,
      scratch,
    );
  },
};
