import * as z from 'zod';
import { combineColumns, crossProducts, eliminationPath } from '../kernels/linear.ts';
import { boostedTrees, predictTrees, type Sample } from '../kernels/trees.ts';
import { mean } from '../statistics/mean.ts';
import { assertMatrixFits, centred } from '../statistics/principal-axes.ts';
import { ranked, selector, standardColumns, standardised } from './selector.ts';

const options = z.strictObject({
  estimator: z
    .enum(['ridge', 'classifier', 'trees'])
    .optional()
    .describe('ridge, classifier (a ridge on the sign) or trees; by default as suits --predict'),
  alpha: z.number().positive().default(1000).describe("the ridge's penalty, on standardised columns"),
  folds: z.int().min(1).max(50).default(5).describe('of the time-ordered cross-validation'),
  fewest: z.int().min(1).default(5).describe('columns that are kept at least'),
  most: z.int().min(1).optional().describe('columns that are kept at most'),
});

/** One elimination, as the number of columns falls. */
interface Path {
  /** The columns that are left when there are `count`, with how much each then matters. */
  survivors(count: number): { kept: number[]; scores: number[] };
  /** For each number of columns that it passed through, the fewest first. */
  guesses(columns: Float64Array[]): Generator<[count: number, guesses: Float64Array]>;
}

function ridgePath({ columns, y }: Sample, alpha: number): Path {
  assertMatrixFits(columns.length, 'eliminate');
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
    *guesses(others) {
      const parts = combineColumns(
        losses,
        others.map((column, i) => centred(column, means[i])),
      );
      const guesses = new Float64Array(others[0].length).fill(mean(y));
      for (const [step, part] of parts.reverse().entries()) {
        for (let row = 0; row < guesses.length; row++) guesses[row] += part[row];
        yield [step + 1, guesses];
      }
    },
  };
}

/** Small trees, and a fifth of the columns at a time: each step is a fit of its own. */
function treePath({ columns, y }: Sample, counts: number[]): Path {
  let left = [...columns.keys()];
  const fits = counts.map((count) => {
    const kept = left.slice(0, count);
    const trees = boostedTrees(
      kept.map((index) => columns[index]),
      y,
      { rounds: 30, rate: 0.1, depth: 3, minChildWeight: 10 },
    );
    const scores = trees.importance.map(({ weight, gain }) => weight * gain);
    left = ranked(scores).map((i) => kept[i]);
    return { kept, scores, trees };
  });
  return {
    survivors: (count) => fits[counts.indexOf(count)],
    *guesses(others) {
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

function lossOf(guesses: Float64Array, y: Float64Array, classifies: boolean): number {
  let total = 0;
  for (let row = 0; row < y.length; row++)
    total += classifies ? Number(guesses[row] > 0 !== y[row] > 0) : (guesses[row] - y[row]) ** 2;
  return total / y.length;
}

const FEWEST_TRAINING_ROWS = 10;

/** Recursive elimination, as scikit-learn's RFECV on a TimeSeriesSplit with a gap of one horizon. */
export const eliminate = selector(options, true, (table, { outcome }, settings) => {
  const { estimator = outcome.isDirection ? 'classifier' : 'ridge', alpha, folds } = settings;
  const most = Math.min(settings.most ?? Infinity, table.length);
  const fewest = Math.min(settings.fewest, most);
  const classifies = estimator === 'classifier';
  const columns = standardColumns(table);
  const y = classifies ? outcome.values.map((value) => (value > 0 ? 1 : -1)) : standardised(outcome.values);
  const rowsOf = (start: number, end: number): Sample => ({
    columns: columns.map((column) => column.subarray(start, end)),
    y: y.subarray(start, end),
  });
  const counts = [table.length];
  for (let count = table.length; count > fewest;)
    counts.push((count = Math.max(Math.floor(0.8 * count), fewest)));
  const pathOf = (sample: Sample): Path =>
    estimator === 'trees' ? treePath(sample, counts) : ridgePath(sample, alpha);

  const size = Math.floor(y.length / (folds + 1));
  const starts = Array.from({ length: folds }, (_, fold) => y.length - (folds - fold) * size).filter(
    (start) => size > 0 && start - outcome.horizon >= FEWEST_TRAINING_ROWS,
  );
  const losses = new Map([[fewest, 0]]);
  for (const start of starts) {
    const test = rowsOf(start, start + size);
    for (const [count, guesses] of pathOf(rowsOf(0, start - outcome.horizon)).guesses(test.columns)) {
      if (count >= fewest && count <= most)
        losses.set(count, (losses.get(count) ?? 0) + lossOf(guesses, test.y, classifies) / starts.length);
    }
  }
  const curve = [...losses].map(([count, loss]) => ({ columns: count, loss }));
  const best = curve.reduce((least, point) => (point.loss < least.loss ? point : least));
  const { kept, scores } = pathOf(rowsOf(0, y.length)).survivors(best.columns);
  const order = ranked(scores);
  return { kept: order.map((i) => kept[i]), scores: order.map((i) => scores[i]), curve };
});
