import { rolling, type RollingStat } from 'tapecast';
import { loadBytes, noise, saveArray } from '../arrays.ts';
import type { Row } from '../comparison.ts';
import { againstPeer } from '../against-peer.ts';
import type { Task } from '../side.ts';

const POINTS = 1_000_000;
const STATS: RollingStat[] = ['mean', 'std', 'min', 'median', 'skew', 'kurt'];

interface Parameters {
  file: string;
  stat: RollingStat;
  window: number;
  /** The rows whose results are the answer. */
  probes: number[];
}

export function rollingTask({ file, stat, window, probes }: Parameters): Task {
  const values = new Float64Array(loadBytes(file));
  const work = (): Float64Array => rolling(values, { window, stats: [stat] })[stat];
  const result = work();
  return { answer: probes.map((row) => result[row]), work };
}

export const rollingRow: Row = {
  target: 'geometric mean 3× the best of pandas, polars and bottleneck, none under 1×',
  async *measure(effort, scratch) {
    let level = 100;
    const file = saveArray(
      scratch,
      'walk',
      new Float64Array(POINTS).map(() => (level += noise())),
    );
    const probes = Array.from({ length: 100 }, (_, i) => ((i + 1) * POINTS) / 100 - 1);
    for (const window of [21, 252]) {
      for (const stat of STATS) {
        const parameters: Parameters = { file, stat, window, probes };
        yield againstPeer(
          {
            work: `${stat}, window ${window}`,
            task: 'rolling',
            environment: 'sci',
            parameters,
            tolerance: 1e-6,
          },
          effort,
        );
      }
    }
  },
};
