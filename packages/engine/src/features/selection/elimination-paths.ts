import { centred } from '../../numeric/estimation/principal-axes.ts';
import { combineColumns, crossProducts, eliminationPath } from '../../numeric/kernels/linear.ts';
import { boostedTrees, predictTrees, type Sample } from '../../numeric/kernels/trees.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import { highestFirst } from './selector.ts';

/** One elimination, as the number of columns falls. */
export interface Path {
  /** The columns that are left when there are `count`, with how much each then matters. */
  survivors(count: number): { kept: number[]; scores: number[] };
  /** For each number of columns that it passed through, the fewest first. */
  predictions(columns: Float64Array[]): Generator<[count: number, predictions: Float64Array]>;
}

export function ridgePath({ columns, y }: Sample, alpha: number, threads: number): Path {
  const means = columns.map(mean);
  const x = columns.map((column, i) => centred(column, means[i]));
  // A diagonal near 1 keeps the sweeps accurate.
  const scale = 1 / (y.length + alpha);
  const matrix = crossProducts(x, x);
  matrix.forEach((row, i) => {
    row[i] += alpha;
    for (let k = 0; k < row.length; k++) row[k] *= scale;
  });
  const { order, losses } = eliminationPath(
    matrix,
    crossProducts([y], x)[0].map((moment) => moment * scale),
    threads,
  );
  return {
    survivors(count) {
      const kept = order.slice(-count);
      return {
        kept,
        scores: kept.map((index) =>
          Math.abs(losses.slice(-count).reduce((sum, loss) => sum + loss[index], 0)),
        ),
      };
    },
    *predictions(others) {
      const parts = combineColumns(
        losses,
        others.map((column, i) => centred(column, means[i])),
      );
      const predictions = new Float64Array(others[0].length).fill(mean(y));
      for (const [step, part] of parts.reverse().entries()) {
        for (let row = 0; row < predictions.length; row++) predictions[row] += part[row];
        yield [step + 1, predictions];
      }
    },
  };
}

/** Small trees, and a fifth of the columns at a time: each step is a fit of its own. */
export function treePath({ columns, y }: Sample, counts: number[]): Path {
  let left = [...columns.keys()];
  const fits = counts.map((count) => {
    const kept = left.slice(0, count);
    const trees = boostedTrees(
      kept.map((index) => columns[index]),
      y,
      { rounds: 30, rate: 0.1, depth: 3, minChildWeight: 10 },
    );
    const scores = trees.importance.map(({ weight, gain }) => weight * gain);
    left = highestFirst(scores).map((i) => kept[i]);
    return { kept, scores, trees };
  });
  return {
    survivors: (count) => fits[counts.indexOf(count)],
    *predictions(others) {
      for (const { kept, trees } of fits.toReversed())
        yield [
          kept.length,
          predictTrees(
            trees,
            kept.map((index) => others[index]),
          ),
        ];
    },
  };
}
