import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { features, read, type SelectResult } from 'tapecast';
import { saveArray } from '../arrays.ts';
import { assertAgreement, faster, type Comparison, type Row } from '../comparison.ts';
import { dataFolder } from '../paths.ts';
import { peerCommand } from '../peers.ts';
import { cliCommand, timeCommand } from '../timed.ts';

/** Ours is the whole command, reading and the bank included. The peer is handed the bank, and timed from there, once. */
export const funnel: Row = {
  target: '40× scikit-learn, within 1 GB',
  async *measure({ rounds }, scratch) {
    const file = join(dataFolder, 'macro/datahacks2021/observations_train.csv');
    if (!existsSync(file)) return;
    const ours = cliCommand(['select', file, '--target', 'SP500', '--features', 'bank', '--horizon', '1m']);
    const { output, ...first } = timeCommand(ours);
    const best: Comparison = { work: 'select on 1,711 × 4,420', ours: first };
    for (let round = 1; round < rounds; round++) {
      const { ms, peakMb } = timeCommand(ours);
      best.ours = faster(best.ours, { ms, peakMb });
    }

    const data = await read(file);
    const { times, columns } = await features(data, { target: 'SP500', features: ['bank'] });
    const table = new Float64Array(times.length * (columns.length + 1));
    table.set(data.series.find(({ name }) => name === 'SP500')?.values ?? []);
    columns.forEach(({ values }, i) => table.set(values, (i + 1) * times.length));
    const parameters = {
      file: saveArray(scratch, 'bank', table),
      rows: times.length,
      processes: availableParallelism(),
    };
    const peer = peerCommand('sci', 'funnel', [JSON.stringify(parameters)]);
    if (peer) {
      const { output: theirs, peakMb } = timeCommand(peer);
      const { ms, counts } = theirs as { ms: number; counts: number[] };
      const ownCounts = (output as SelectResult).stages.map((stage) => stage.columns);
      // Later counts hang on how ties were parted in the mutual information.
      assertAgreement('the columns left', ownCounts.slice(0, 4), counts.slice(0, 4), 0.03);
      best.peer = { name: 'scikit-learn', ms, peakMb };
      best.note = `columns: ours ${ownCounts.join(', ')}; its ${counts.join(', ')}`;
    }
    yield best;
  },
};
