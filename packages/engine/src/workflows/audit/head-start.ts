import { RANGE_BENCHMARK } from '../../scoring/benchmarks.ts';
import { intervalLosses, pointLosses } from '../../scoring/losses.ts';
import type { HorizonPredictions, ModelPredictions } from '../../scoring/predictions.ts';
import { unadjustedScores, type Score } from '../../scoring/score.ts';
import { judge, notBetter, type Judgement } from '../../scoring/verdicts.ts';

/** A simple guess that the audit estimated, and from how many outcomes that do not overlap, at each cutoff. */
export interface EstimatedRival {
  forecast: ModelPredictions;
  samples: Float64Array;
}

/** Estimating from n outcomes raises a loss by about this / n of itself: for a mean, and for five quantiles. */
const ESTIMATION_COST = { point: 1, interval: 2 };
const LOSSES = { point: pointLosses, interval: intervalLosses };

/**
 * A model may have learned the same simple guess from more rows than the audit has, and that head start is no skill.
 * So to be `better` it must also beat each rival's losses less their estimation cost.
 */
export function scoresWithoutHeadStart(predictions: HorizonPredictions, rivals: EstimatedRival[]): Score[] {
  const { horizon, overlap = horizon, forecasts } = predictions;
  const confirmerOf = (part: 'point' | 'interval') => {
    const lowered = rivals
      .filter(({ forecast }) => part === 'interval' || forecast.model !== RANGE_BENCHMARK)
      .flatMap(
        ({ forecast, samples }) =>
          LOSSES[part](predictions, forecast)?.map(
            (loss, i) => loss / (1 + ESTIMATION_COST[part] / Math.max(samples[i], 1)),
          ) ?? [],
      );
    return <Judged extends Judgement>(judged: Judged, own: ModelPredictions): Judged => {
      const losses = LOSSES[part](predictions, own);
      if (!losses || !judged.unadjusted || lowered.length === 0) return judged;
      const { p, verdict } = judge(losses, lowered, overlap);
      const better = Math.max(judged.unadjusted.better, p ?? 1);
      const unadjusted = { ...judged.unadjusted, better };
      return { ...judged, ...(verdict !== 'better' && notBetter(judged)), p: better, unadjusted };
    };
  };
  const [confirmPoint, confirmInterval] = [confirmerOf('point'), confirmerOf('interval')];
  return unadjustedScores(predictions).map((score, i) => ({
    ...score,
    point: confirmPoint(score.point, forecasts[i]),
    interval: score.interval && confirmInterval(score.interval, forecasts[i]),
  }));
}
