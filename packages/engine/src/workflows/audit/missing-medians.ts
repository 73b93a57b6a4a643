import { minBy } from '../../numeric/min-by.ts';
import { meanAbsoluteError } from '../../scoring/errors.ts';
import { onScoringScale } from '../../scoring/losses.ts';
import type { HorizonPredictions, ModelPredictions } from '../../scoring/predictions.ts';
import { TARGETS } from '../../scoring/targets/registry.ts';

// Where a point forecast is a mean, our own tables lack the median that the range's verdict also rests on.

/** Swanson's rule: the mean is about this share of each 80% bound, and the rest of the median. */
const SWANSON = 0.3;

/** The root of a volatility is nearly symmetric. */
const volatilityMedian = (lower: Float64Array, upper: Float64Array): Float64Array =>
  lower.map((low, i) => ((Math.sqrt(low) + Math.sqrt(upper[i])) / 2) ** 2);

/** The best of three guesses, so that skewed outcomes do not make drift's range too easy to beat. */
function driftMedian(
  predictions: HorizonPredictions,
  mean: Float64Array,
  lower: Float64Array,
  upper: Float64Array,
): Float64Array {
  const guesses = [
    mean,
    mean.map((centre, i) => (centre - SWANSON * (lower[i] + upper[i])) / (1 - 2 * SWANSON)),
    ...predictions.forecasts.filter(({ model }) => model === 'naive').map(({ value }) => value),
  ].map((guess) => guess.map((value, i) => Math.max(lower[i], Math.min(value, upper[i]))));
  const outcomes = onScoringScale(predictions, predictions.y);
  return minBy(guesses, (guess) => meanAbsoluteError(outcomes, onScoringScale(predictions, guess)));
}

/** The forecasts of one of our own tables, with those medians estimated. */
export function withMissingMedians(predictions: HorizonPredictions): ModelPredictions[] {
  const { ofVariance } = TARGETS[predictions.predict];
  return predictions.forecasts.map((forecast) => {
    const { model, value, quantiles } = forecast;
    if (!quantiles || !(ofVariance || model === 'drift')) return forecast;
    const middle = quantiles.length >> 1;
    const [lower, upper] = [quantiles[middle - 1], quantiles[middle + 1]];
    const median = ofVariance
      ? volatilityMedian(lower, upper)
      : driftMedian(predictions, value, lower, upper);
    return { ...forecast, quantiles: quantiles.with(middle, median) };
  });
}
