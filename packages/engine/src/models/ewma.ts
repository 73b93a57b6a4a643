import * as z from 'zod';
import { expandingMean } from '../features/core/trailing.ts';
import { varianceOf } from '../features/core/variance.ts';
import { NO_OPTIONS } from '../numeric/options/parse.ts';
import { squares } from '../numeric/statistics/squares.ts';
import type { QuantileDistribution } from '../scoring/distribution/distribution.ts';
import { modelOf } from './core/model.ts';
import { deviationsOf } from './core/scaled-outcomes.ts';
/** In units of the forecast deviation: typical of markets, whose tails are fat and whose volatility is uncertain. */
const SHAPE = [-2.08, -1.21, 0, 1.21, 2.08];
/** By quantile: over the changes so far, how much further out it lies, as in Student's t. */
const FEW_ROWS = [3, 1.5, 0, 1.5, 3];
/** A bar's range leaves out the move overnight. Until this many rows show by how much, little is made of it. */
const HALF_WEIGHT_ROWS = 20;

/** RiskMetrics (J. P. Morgan, 1996), with a second, slower average and fat tails. It fits nothing, and so suits a short history. */
export const ewma = modelOf({
  name: 'ewma',
  formula:
    'change = 0\nσ² = 0.6 · EW(21) + 0.4 · EW(252) of the squared changes, returning to their long-run mean',
  estimation: 'Nothing is fitted. The range has the fat tails that are typical of markets.',
  options: NO_OPTIONS,
  state: z.null(),
  fewestRows: () => 3,
  fit: () => null,
  predict({ series, scale }, { horizons, firstCutoff }): QuantileDistribution[] {
    const measured = varianceOf(series, scale);
    const factors = expandingMean(squares(measured.changes)).map((meanSquare, row) =>
      Math.sqrt(1 + ((meanSquare / measured.longRun[row] - 1) * row) / (row + HALF_WEIGHT_ROWS) || 1),
    );
    return horizons.map((horizon) => {
      const deviations = deviationsOf(measured, horizon, firstCutoff).map(
        (own, i) => own * factors[firstCutoff + i] || 0,
      );
      return {
        mean: new Float64Array(deviations.length),
        variance: squares(deviations),
        quantiles: SHAPE.map((bound, k) =>
          deviations.map((own, i) => own * bound * (1 + FEW_ROWS[k] / (firstCutoff + i || 1))),
        ),
      };
    });
  },
});
