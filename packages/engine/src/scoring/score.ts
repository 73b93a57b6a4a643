import { BASELINES } from '../catalogue.ts';
import { mean } from '../statistics/mean.ts';
import { LEVELS, LO80, LO95 } from '../statistics/quantiles.ts';
import { meanSquaredError } from './errors.ts';
import { covered, intervalLosses, onScoringScale, pointLosses } from './losses.ts';
import type { Track, TrackForecast } from './track.ts';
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

/** Of the range whose lower bound is at that place in LEVELS. */
function coverage(
  { y, levels = LEVELS }: Track,
  quantiles: Float64Array[] | null,
  lower: number,
): number | null {
  const low = levels.indexOf(LEVELS[lower]);
  if (!quantiles || low < 0 || y.length === 0) return null;
  return mean(covered(y, quantiles[low], quantiles[levels.length - 1 - low]));
}

/** Whether the forecast level is nearer to the value at the cutoff than to the outcome. */
export function shadowsLastValue({ predict, atCutoff, y }: Track, value: Float64Array): boolean {
  if (predict !== 'price' && predict !== 'return') return false;
  const levels = (values: Float64Array): Float64Array =>
    predict === 'price' ? values.subarray(0, y.length) : y.map((_, i) => atCutoff[i] * (1 + values[i]));
  const forecast = levels(value);
  return meanSquaredError(forecast, atCutoff) < meanSquaredError(forecast, levels(y));
}

/** By track, then forecast. `lossesOf` gives null for a forecast that takes no part. */
function judgeTracks(
  tracks: Track[],
  lossesOf: (track: Track, forecast: TrackForecast, outcomes: Float64Array) => Float64Array | null,
  benchmarks: string[],
): (Judgement | null)[][] {
  const tries: Contest[] = [];
  const contests = tracks.map((track) => {
    const outcomes = onScoringScale(track, track.y);
    const all = new Map(
      track.forecasts.map((forecast) => [forecast.model, lossesOf(track, forecast, outcomes)]),
    );
    const rivals = benchmarks.flatMap((name) => all.get(name) ?? []);
    return track.forecasts.map(({ model }) => {
      const losses = all.get(model);
      const contest = losses && { losses, benchmarks: rivals, overlap: track.overlap };
      // The baselines are yardsticks, not tries, so they do not count in the adjustment.
      if (contest && !BASELINES.includes(model)) tries.push(contest);
      return contest;
    });
  });
  const [{ horizon }] = tracks;
  const judged = new Map(judge(tries, horizon).map((judgement, i) => [tries[i], judgement]));
  return contests.map((own) =>
    own.map((contest) => (contest ? (judged.get(contest) ?? judge([contest], horizon)[0]) : null)),
  );
}

/** For each of one horizon's tracks, each model's score. The verdicts are adjusted over them all. */
export function scoreTracks(tracks: Track[]): Score[][] {
  const points = judgeTracks(tracks, pointLosses, BASELINES) as Judgement[][];
  const ranges = judgeTracks(tracks, intervalLosses, ['drift']);
  return tracks.map((track, at) =>
    track.forecasts.map(({ model, value, quantiles }, index) => {
      const [point, range] = [points[at][index], ranges[at][index]];
      return {
        series: track.series,
        model,
        horizon: track.horizon,
        outcomes: track.y.length,
        lagging: point.verdict !== 'better' && shadowsLastValue(track, value),
        point,
        interval: range && {
          ...range,
          coverage80: coverage(track, quantiles, LO80),
          coverage95: coverage(track, quantiles, LO95),
        },
      };
    }),
  );
}

/** Each model's score on one track. A point forecast must beat both baselines, and a range must beat drift's. */
export const scoreTrack = (track: Track): Score[] => scoreTracks([track])[0];
