import { signedMoves } from './direction.ts';
import { hitsOf, intervalLosses, onScoringScale, pointLosses } from './losses.ts';
import type { HorizonPredictions } from './predictions.ts';
import { rankingOf } from './roc.ts';

/** What one model's figures are made from: columns with a value for each cutoff whose outcome is known. */
export type ScoredColumns = Record<'y' | 'value' | 'pointLoss', Float64Array> &
  /** On the scoring scale. */
  Record<'outcome' | 'forecast' | 'naive', Float64Array> &
  /** Empty without quantiles. */
  { pinball: Float64Array; hits: Map<number, Float64Array> } &
  /** Empty for volatility. The first two are above 0 for up. */
  Record<'move' | 'call' | 'ranking', Float64Array>;

const NONE = new Float64Array(0);

/** For each of the forecasts. */
export function scoredColumnsOf(predictions: HorizonPredictions): ScoredColumns[] {
  const { y, forecasts } = predictions;
  const outcome = onScoringScale(predictions, y);
  const scaled = forecasts.map(({ value }) => onScoringScale(predictions, value));
  const naive = scaled[forecasts.findIndex(({ model }) => model === 'naive')];
  const move = signedMoves(predictions, y);
  return forecasts.map((forecast, index) => {
    const value = forecast.value.subarray(0, y.length);
    return {
      y,
      value,
      pointLoss: pointLosses(predictions, forecast, outcome),
      outcome,
      forecast: scaled[index],
      naive,
      pinball: intervalLosses(predictions, forecast, outcome) ?? NONE,
      hits: hitsOf(predictions, forecast),
      move,
      call: signedMoves(predictions, value),
      ranking: move.length > 0 ? rankingOf(predictions, forecast) : NONE,
    };
  });
}

/** The same columns, for some of the cutoffs. */
export function subsetOf(
  { hits, ...columns }: ScoredColumns,
  pick: (column: Float64Array) => Float64Array,
): ScoredColumns {
  const picked = <Key>([key, column]: [Key, Float64Array]): [Key, Float64Array] => [
    key,
    column.length > 0 ? pick(column) : column,
  ];
  return {
    ...(Object.fromEntries(Object.entries(columns).map(picked)) as typeof columns),
    hits: new Map([...hits].map(picked)),
  };
}
