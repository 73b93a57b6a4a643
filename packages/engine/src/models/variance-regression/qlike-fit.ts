import { combineColumns, crossProducts } from '../../numeric/kernels/linear.ts';
import { cholesky, solve } from '../../numeric/statistics/cholesky.ts';
import { mean } from '../../numeric/statistics/mean.ts';

const MOST_STEPS = 20;
const TOLERANCE = 1e-5;

/** Turns the logs of the fits into each ratio over its fit, and gives the summed QLIKE, less a constant. */
function intoRatios(logs: Float64Array, ratios: Float64Array): number {
  let loss = 0;
  for (let row = 0; row < logs.length; row++)
    loss += logs[row] + (logs[row] = ratios[row] * Math.exp(-logs[row]));
  return loss;
}

/**
 * The weights for which exp(Σ weight · column) has the least mean QLIKE against the `ratios`, plus `penalty` · |weights|².
 * The first column is the constant, and is not penalised. `errors` is each ratio over its fit. By Fisher's scoring, with halved steps.
 */
export function qlikeFit(
  columns: Float64Array[],
  ratios: Float64Array,
  penalty: number,
): { weights: Float64Array; errors: Float64Array } {
  const rows = ratios.length;
  const ridgePenalties = columns.map((_, i) => (i > 0 ? 2 * penalty * rows : 0));
  const lower = cholesky(
    crossProducts(columns, columns).map((row, i) => row.with(i, row[i] + ridgePenalties[i])),
  );
  const sums = Float64Array.from(columns, (column) => rows * mean(column));
  const at = (weights: Float64Array): { weights: Float64Array; errors: Float64Array; loss: number } => {
    const [errors] = combineColumns([weights], columns);
    const penalties = weights.reduce((sum, weight, i) => sum + (ridgePenalties[i] * weight ** 2) / 2, 0);
    return { weights, errors, loss: (penalties + intoRatios(errors, ratios)) / rows };
  };
  let best = at(new Float64Array(columns.length).fill(Math.log(mean(ratios)), 0, 1));
  for (let steps = 0, share = 1; steps < MOST_STEPS; steps++) {
    const { weights, errors, loss } = best;
    const [pull] = crossProducts([errors], columns);
    const step = solve(
      lower,
      pull.map((sum, i) => sum - sums[i] - ridgePenalties[i] * weights[i]),
    );
    const trial = at(weights.map((weight, i) => weight + share * step[i]));
    if (trial.loss < loss) best = trial;
    else share /= 2;
    if (Math.abs(trial.loss - loss) < TOLERANCE) break;
  }
  return best;
}
