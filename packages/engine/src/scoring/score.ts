import type { Coverages } from './distribution/intervals.ts';
import { meanSquaredError } from './errors.ts';
import { coveragesOf, hitsOf, intervalLosses, onScoringScale, pointLosses } from './losses.ts';
import { BASELINES, type HorizonPredictions } from './predictions.ts';
import { TARGETS } from './targets/registry.ts';
import { adjusted, judge, type Judgement } from './verdicts.ts';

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
  interval: (Judgement & Coverages) | null;
}

/** Whether the forecast level is nearer to the value at the cutoff than to the outcome. */
function followsLastValue({ predict, atCutoff, y }: HorizonPredictions, value: Float64Array): boolean {
  const toValue = TARGETS[predict].change?.toValue;
  if (!toValue) return false;
  const [forecasts, outcomes] = [value, y].map((values) => y.map((_, i) => toValue(values[i], atCutoff[i])));
  return meanSquaredError(forecasts, atCutoff) < meanSquaredError(forecasts, outcomes);
}

/** Each model's score, for `adjustedScores` to finish. A point forecast must beat both baselines, and an interval drift's. */
export function unadjustedScores(predictions: HorizonPredictions): Score[] {
  const { series, horizon, overlap = horizon, y, forecasts } = predictions;
  const outcomes = onScoringScale(predictions, y);
  const points = new Map(forecasts.map((own) => [own.model, pointLosses(predictions, own, outcomes)]));
  const intervals = new Map(forecasts.map((own) => [own.model, intervalLosses(predictions, own, outcomes)]));
  const judged = (losses: typeof intervals, model: string, benchmarks: string[]): Judgement | null => {
    const [own, rivals] = [losses.get(model), benchmarks.flatMap((name) => losses.get(name) ?? [])];
    return own ? judge(own, rivals, overlap) : null;
  };
  return forecasts.map((forecast) => {
    const { model } = forecast;
    const interval = judged(intervals, model, ['drift']);
    return {
      series,
      model,
      horizon,
      outcomes: y.length,
      lagging: followsLastValue(predictions, forecast.value),
      point: judged(points, model, BASELINES) as Judgement,
      interval: interval && { ...interval, ...coveragesOf(hitsOf(predictions, forecast)) },
    };
  });
}

/** The models of a group, by default a horizon, are one family. Each baseline is a family of its own, since nobody chose it. */
export const adjustedScores = (
  scores: Score[],
  groupOf: (score: Score, index: number) => string | number = ({ horizon }) => horizon,
): Score[] =>
  adjusted(
    scores,
    (score, i) => `${groupOf(score, i)} ${BASELINES.includes(score.model) ? score.model : ''}`,
  ).map((score) => ({
    ...score,
    lagging: score.lagging && score.point.verdict !== 'better',
  }));
