import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { backtest, read, type BacktestResult } from 'tapecast';
import type { Row } from '../comparison.ts';
import { dataFolder } from '../paths.ts';
import { cliCommand, timeCommand } from '../timed.ts';
import { againstWholeJobPeer, FIRST_CUTOFF, type Repeated } from '../whole-job-peer.ts';

export const wholeJob: Row = {
  target: '4× pandas and PyTorch, within 400 MB',
  async *measure({ rounds }, scratch) {
    const files = ['GS', 'JPM', 'MS'].map((name) => join(dataFolder, 'thesis', `${name}.csv`));
    if (!files.every(existsSync)) return;
    const command = cliCommand(['forecast', ...files, '--model=lstm', '--from', FIRST_CUTOFF]);
    const first = timeCommand(command);
    // The run also tests the model without its inputs, which is the same as a run on the target alone.
    const repeated = async (): Promise<Repeated[]> => [
      { files, inputs: true, lstm: {}, result: first.output as BacktestResult },
      {
        files,
        inputs: false,
        lstm: {},
        result: await backtest(await read(files[0]), { models: ['lstm'], from: FIRST_CUTOFF }),
      },
    ];
    yield await againstWholeJobPeer(
      { work: 'lstm on GS.csv JPM.csv MS.csv', command, first },
      repeated,
      rounds,
      scratch,
    );
  },
};
