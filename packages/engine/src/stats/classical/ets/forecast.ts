import { nativeRows } from '../../../numeric/kernels/linear.ts';
import { cumulativeSums } from '../../../numeric/statistics/cumulative-sums.ts';
import type { Ets } from './fit.ts';
import { ALPHA, BETA, GAMMA, kernelForm, PHI, SEASON } from './forms.ts';

export interface Smoothed {
  /** Of each row, from those before it. */
  predictions: Float64Array;
  /** The level and the trend, `horizon` rows after a row. */
  lineAt(row: number, horizon: number): number;
  forecastAt(row: number, horizon: number): number;
}

/** φ + φ² + … + φʰ, for each h from 0 to `longest`. */
const dampedSums = (phi: number, longest: number): Float64Array =>
  cumulativeSums(new Float64Array(longest + 1).map((_, rows) => (rows > 0 ? phi ** rows : 0)));

/** Runs the recursion over the values, with the parameters as fitted, for forecasts up to `longest` rows ahead. */
export function smooth({ form, set }: Ets, values: Float64Array, longest: number): Smoothed {
  const [predictions, levels, trends, seasons] = nativeRows(4, (addon) =>
    addon.etsFilter(kernelForm(form), values, set),
  );
  const { period } = form;
  const isMultiplicative = form.season === 'multiplicative';
  const damping = dampedSums(set[PHI], longest);
  const lineAt = (row: number, horizon: number): number => levels[row] + damping[horizon] * trends[row];
  return {
    predictions,
    lineAt,
    forecastAt(row, horizon) {
      const last = row + horizon - period * Math.ceil(horizon / period);
      const season = last < 0 ? set[SEASON + period + last] : seasons[last];
      return isMultiplicative ? lineAt(row, horizon) * season : lineAt(row, horizon) + season;
    },
  };
}

/** The impulse response of the forecast to an error, through the level, the trend and an additive season. */
function responseOf({ form, set }: Ets, count: number): Float64Array {
  return dampedSums(set[PHI], count - 1).map((trends, rows) => {
    const season = form.season === 'additive' && rows % form.period === 0 ? set[GAMMA] : 0;
    return rows === 0 ? 1 : set[ALPHA] + set[BETA] * trends + season;
  });
}

/** Of the error at each step ahead: exact for additive errors, and to first order relative to the forecast for the others. */
export const errorVariances = (ets: Ets, steps: number): Float64Array =>
  cumulativeSums(responseOf(ets, steps).map((response) => ets.variance * response ** 2));

/** From the last row, for multiplicative errors: classes 2 and 3 of Hyndman, Koehler, Ord and Snyder (2005). */
export function multiplicativeVariances(ets: Ets, smoothed: Smoothed, steps: number): Float64Array {
  const { form, set, variance } = ets;
  const last = smoothed.predictions.length - 1;
  const isMultiplicative = form.season === 'multiplicative';
  const response = responseOf(ets, steps);
  const meanSquares = new Float64Array(steps);
  return meanSquares.map((_, step) => {
    const forecast = smoothed.forecastAt(last, step + 1);
    const centre = isMultiplicative ? smoothed.lineAt(last, step + 1) : forecast;
    let accumulated = 0;
    for (let lag = 1; lag <= step; lag++) accumulated += response[lag] ** 2 * meanSquares[step - lag];
    meanSquares[step] = centre ** 2 + variance * accumulated;
    const seasons = isMultiplicative ? Math.floor(step / form.period) : 0;
    const growth = Math.expm1(Math.log1p(variance) + seasons * Math.log1p(set[GAMMA] ** 2 * variance));
    return (
      (isMultiplicative ? forecast / centre : 1) ** 2 * (meanSquares[step] * growth + variance * accumulated)
    );
  });
}
