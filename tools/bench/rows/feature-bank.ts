import { featureBank } from 'tapecast';
import { loadColumns, noise, saveArray } from '../arrays.ts';
import type { Row } from '../comparison.ts';
import { againstPeer } from '../against-peer.ts';
import type { Task } from '../side.ts';

const [SERIES, ROWS] = [67, 2240];

/** The answer is the last row of the last series, by name. */
export function featureBankTask({ file, rows }: { file: string; rows: number }): Task {
  const series = loadColumns(file, rows);
  const work = (): Record<string, Float64Array>[] => series.map((values) => featureBank(values));
  const last = work()[series.length - 1];
  return {
    answer: Object.keys(last)
      .sort()
      .map((name) => last[name][rows - 1]),
    work,
  };
}

export const featureBankRow: Row = {
  target: '5× the faster of polars and pandas, within 1 GB',
  async *measure(effort, scratch) {
    let level = 0;
    const walks = new Float64Array(SERIES * ROWS).map(
      (_, i) => (level = i % ROWS === 0 ? 100 : level * Math.exp(noise() / 100)),
    );
    const parameters = { file: saveArray(scratch, 'walks', walks), rows: ROWS };
    yield againstPeer(
      {
        work: '67 series, 5 windows, 13 statistics',
        task: 'feature_bank',
        environment: 'sci',
        parameters,
        tolerance: 1e-5,
      },
      effort,
    );
  },
};
