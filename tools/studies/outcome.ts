import type { BacktestResult, Details, FitSummary, Score, HorizonPredictions } from 'tapecast';

/** All that a backtest says of one model at one horizon. */
export interface Outcome extends Score, Details {
  predictions: HorizonPredictions;
  /** The forecast from each of the cutoffs. */
  values: Float64Array;
  /** Null without `hindsight`. */
  apparentSkill: number | null;
  lastFit: FitSummary | undefined;
}

/** By default at the longest horizon. */
export function outcomeOf(
  result: BacktestResult,
  model: string,
  horizon = result.horizons[result.horizons.length - 1].rows,
): Outcome {
  const isIt = (entry: { model: string; horizon: number }): boolean =>
    entry.model === model && entry.horizon === horizon;
  const [score, details] = [result.scores.find(isIt), result.details.find(isIt)];
  const predictions = result.predictions.tracks.find((one) => one.horizon === horizon);
  const forecast = predictions?.forecasts.find((one) => one.model === model);
  if (!score || !details || !predictions || !forecast)
    throw new Error(`${model} did not run at ${horizon} rows.`);
  return {
    ...score,
    ...details,
    predictions,
    values: forecast.value,
    apparentSkill: result.hindsight.find(isIt)?.apparentSkill ?? null,
    lastFit: result.fits.findLast((fit) => fit.model === model),
  };
}

/** The usual R², which on prices flatters any forecast that stays near the last one. */
export const priceR2 = ({ overall }: Outcome): number => 1 - (overall.nmse ?? NaN);
