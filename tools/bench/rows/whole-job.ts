import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { ForecastResult } from 'tapecast';
import { assertAgreement, faster, type Comparison, type Row } from '../comparison.ts';
import { dataFolder } from '../paths.ts';
import { peerCommand } from '../peers.ts';
import { cliCommand, timeCommand } from '../timed.ts';

/** Pinball loss at longer horizons rests on too few outcomes for two random starts to agree within 1%. */
const LONGEST_COMPARED = 21;

export const wholeJob: Row = {
  target: '4× pandas and PyTorch, within 400 MB',
  // eslint-disable-next-line @typescript-eslint/require-await -- nothing may run beside the timed processes
  async *measure({ rounds }) {
    const files = ['GS', 'JPM', 'MS'].map((name) => join(dataFolder, 'thesis', `${name}.csv`));
    if (!files.every(existsSync)) return;
    const ours = cliCommand(['forecast', ...files]);
    const { output, ...first } = timeCommand(ours);
    const { fits, horizons, scores } = output as ForecastResult;
    // The run also tests the model without its inputs, which is the same as a run on the target alone.
    const alone = timeCommand(cliCommand(['forecast', files[0]])).output as ForecastResult;
    // The peer runs each network for just as many epochs as ours took.
    const schedule = {
      files,
      processes: availableParallelism(),
      horizons: horizons.map(({ rows }) => rows),
      fits: fits.flatMap(({ cutoff, figures }, fold) => [
        { cutoff, inputs: true, epochs: figures.epochs },
        { cutoff, inputs: false, epochs: alone.fits[fold].figures.epochs },
      ]),
    };
    const peer = peerCommand('job', 'whole_job', [JSON.stringify(schedule)]);
    const losses = scores
      .filter(({ model }) => model === 'auto')
      .map(({ interval }) => interval?.loss ?? NaN);

    const best: Comparison = { work: 'forecast GS.csv JPM.csv MS.csv', ours: first };
    for (let round = 0; peer && round < rounds; round++) {
      const { output: peerLosses, ...theirs } = timeCommand(peer);
      const ratios = (peerLosses as number[]).map((loss, i) => loss / losses[i]);
      const compared = ratios.filter((_, i) => schedule.horizons[i] <= LONGEST_COMPARED);
      assertAgreement(
        'the ratio of the pinball losses',
        compared.map(() => 1),
        compared,
        0.01,
      );
      const { ms, peakMb } = timeCommand(ours);
      best.ours = faster(best.ours, { ms, peakMb });
      best.peer = faster(best.peer, { ...theirs, name: 'pandas, PyTorch' });
      best.note = `its pinball loss / ours: ${ratios.map((ratio) => ratio.toFixed(3)).join(', ')}`;
    }
    yield best;
  },
};
