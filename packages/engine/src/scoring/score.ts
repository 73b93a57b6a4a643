import { BASELINES } from '../catalogue.ts';
import { mean } from '../statistics/mean.ts';
import { HI80, HI95, LO80, LO95 } from '../statistics/quantiles.ts';
import { covered, intervalLosses, onScoringScale, pointLosses, squaredErrors } from './losses.ts';
import type { Track } from './track.ts';
import { judge, type Contest, type Judgement } from './verdicts.ts';

export interface Score {
  series: string;
  model: string;
  /** In rows. */
  horizon: number;
  /** Cutoffs whose outcome is known. */
  outcomes: number;
  /** The level forecast adds nothing to the last value, however good its chart looks. */
  lagging: boolean;
  point: Judgement;
  interval: (Judgement & { coverage80: number | null; coverage95: number | null }) | null;
}

function coverage(y: Float64Array, lows: Float64Array, highs: Float64Array): number | null {
  return y.length === 0 ? null : mean(covered(y, lows, highs));
}

/** Whether the forecast level is nearer to the value at the cutoff than to the outcome. */
function shadowsLastValue({ predict, atCutoff, y }: Track, value: Float64Array): boolean {
  if (predict !== 'price' && predict !== 'return') return false;
  const levels = (values: Float64Array): Float64Array =>
    y.map((_, i) => (predict === 'price' ? values[i] : atCutoff[i] * (1 + values[i])));
  const forecast = levels(value);
  return mean(squaredErrors(forecast, atCutoff)) < mean(squaredErrors(forecast, levels(y)));
}

/** Each model's score on one track. A point forecast must beat both baselines, and a range must beat drift's. */
export function scoreTrack(track: Track): Score[] {
  const { series, horizon, predict, y, forecasts } = track;
  const outcomes = onScoringScale(track, y);
  const baselines = BASELINES.map((name) => forecasts.findIndex(({ model }) => model === name));
  const judgeAll = (losses: Float64Array[], benchmarks: number[]): Judgement[] => {
    const contest = (index: number): Contest => ({
      losses: losses[index],
      benchmarks: benchmarks.map((i) => losses[i]),
    });
    // The baselines are yardsticks, not tries, so they do not count in the adjustment.
    const tries = [...forecasts.keys()].filter((index) => !baselines.includes(index));
    const judged = judge(tries.map(contest), horizon);
    return forecasts.map((_, index) => judged[tries.indexOf(index)] ?? judge([contest(index)], horizon)[0]);
  };

  const points = judgeAll(
    forecasts.map((forecast) => pointLosses(track, forecast, outcomes)),
    baselines,
  );
  const rangeLosses = forecasts
    .map((forecast) => intervalLosses(track, forecast, outcomes))
    .filter((losses) => losses !== null);
  const ranges = rangeLosses.length > 0 ? judgeAll(rangeLosses, [baselines[BASELINES.indexOf('drift')]]) : [];

  return forecasts.map(({ model, value, quantiles }, index) => ({
    series,
    model,
    horizon,
    outcomes: y.length,
    lagging: points[index].verdict !== 'better' && shadowsLastValue(track, value),
    point: points[index],
    interval: quantiles && {
      ...ranges[index],
      coverage80: coverage(y, quantiles[LO80], quantiles[HI80]),
      coverage95: coverage(y, quantiles[LO95], quantiles[HI95]),
    },
  }));
}
