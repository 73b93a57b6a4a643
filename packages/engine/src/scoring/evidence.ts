import { HI80, HI95, LO80, LO95 } from '../statistics/quantiles.ts';
import { leanings } from './direction.ts';
import { covered, intervalLosses, onScoringScale, pointLosses } from './losses.ts';
import { rankingOf } from './roc.ts';
import type { Track } from './track.ts';

/** What one model's figures are made from: columns with a value for each cutoff whose outcome is known. */
export type Evidence = Record<'y' | 'value' | 'pointLoss', Float64Array> &
  /** On the scoring scale. */
  Record<'outcome' | 'forecast' | 'naive', Float64Array> &
  /** Empty without quantiles. */
  Record<'pinball' | 'within80' | 'within95', Float64Array> &
  /** Empty for volatility. The first two are above 0 for up. */
  Record<'move' | 'call' | 'ranking', Float64Array>;

const NONE = new Float64Array(0);

/** For each of the track's forecasts. */
export function evidenceOf(track: Track): Evidence[] {
  const { y, forecasts } = track;
  const outcome = onScoringScale(track, y);
  const scaled = forecasts.map(({ value }) => onScoringScale(track, value));
  const naive = scaled[forecasts.findIndex(({ model }) => model === 'naive')];
  const directed = track.predict !== 'volatility';
  const move = directed ? leanings(track, y) : NONE;
  return forecasts.map((forecast, index) => {
    const { quantiles } = forecast;
    const value = forecast.value.subarray(0, y.length);
    return {
      y,
      value,
      pointLoss: pointLosses(track, forecast, outcome),
      outcome,
      forecast: scaled[index],
      naive,
      pinball: intervalLosses(track, forecast, outcome) ?? NONE,
      within80: quantiles ? covered(y, quantiles[LO80], quantiles[HI80]) : NONE,
      within95: quantiles ? covered(y, quantiles[LO95], quantiles[HI95]) : NONE,
      move,
      call: directed ? leanings(track, value) : NONE,
      ranking: directed ? rankingOf(track, forecast) : NONE,
    };
  });
}

/** The same columns, for some of the cutoffs. */
export function partOf(evidence: Evidence, pick: (column: Float64Array) => Float64Array): Evidence {
  const part = { ...evidence };
  for (const name of Object.keys(part) as (keyof Evidence)[])
    if (part[name].length > 0) part[name] = pick(part[name]);
  return part;
}
