import { mean } from '../../numeric/statistics/mean.ts';
import { magnitude, varies } from '../../numeric/statistics/varies.ts';
import type { Details } from '../../scoring/details.ts';
import { PROBABILITIES } from '../../scoring/distribution/distribution.ts';
import { covered } from '../../scoring/distribution/loss-functions.ts';
import { onScoringScale } from '../../scoring/losses.ts';
import type { HorizonPredictions } from '../../scoring/predictions.ts';
import type { Score } from '../../scoring/score.ts';
import { TARGETS } from '../../scoring/targets/registry.ts';
import { acf } from '../../stats/diagnostics/correlogram.ts';
import type { Check } from './result.ts';

const HIGH_R2 = 0.8;
/** Published forecasts of market returns remove a few percent of the squared error at best. */
const TOO_SKILLED = 0.3;
/** No series' own past explains this much. */
const NEARLY_EXACT = 0.99;
/** Directional accuracy, and its lead over always calling one side. Fewer outcomes reach that by chance. */
const TOO_ACCURATE = { share: 0.7, lead: 0.15, outcomes: 100 };
const FEWEST_OUTCOMES = 10;
/** Far enough for a week of hours. */
const MOST_LAGS = 170;

/** Whether the series' own past could give such a skill, as a season does. */
function ownPastExplains(skill: number, outcomes: Float64Array, overlap: number): boolean {
  const lags = Math.min(overlap + MOST_LAGS, outcomes.length >> 2);
  if (lags < overlap || !varies(outcomes)) return false;
  const correlations = acf(outcomes, { lags }).values.subarray(overlap);
  const explained = magnitude(correlations) ** 2;
  // Smoothing makes each change like the last one. That excuses what the last one tells, and little more.
  const isSmooth = correlations[0] === magnitude(correlations);
  return 3 * explained >= Math.max(skill, TOO_SKILLED) && !(isSmooth && 1 - skill < (1 - explained) / 2);
}

function isTooGood(predictions: HorizonPredictions, { point }: Score, { overall }: Details): boolean {
  const { predict, y, horizon, overlap = horizon } = predictions;
  const independent = y.length / overlap;
  if (!TARGETS[predict].noChange || independent < FEWEST_OUTCOMES) return false;
  const [skill, right, rises] = [point.skill ?? 0, overall.directionAccuracy ?? 0, overall.rises ?? 0];
  const isSkilled = skill >= (point.verdict === 'better' ? TOO_SKILLED : 0.9);
  const isRight =
    independent >= TOO_ACCURATE.outcomes &&
    right >= Math.max(TOO_ACCURATE.share, rises + TOO_ACCURATE.lead, 1 - rises + TOO_ACCURATE.lead);
  if (!isSkilled && !isRight) return false;
  return skill >= NEARLY_EXACT || !ownPastExplains(skill, onScoringScale(predictions, y), overlap);
}

/** For each of the forecasts, whose scores and details come in the same order. */
export function checksOf(predictions: HorizonPredictions, scores: Score[], details: Details[]): Check[] {
  const { series, horizon, predict, y, probabilities = PROBABILITIES } = predictions;
  const levelR2Of = (name: string): number | null => {
    const nmse = details.find(({ model }) => model === name)?.overall.nmse ?? null;
    return TARGETS[predict].isLevel && nmse !== null ? 1 - nmse : null;
  };
  return predictions.forecasts.map(({ model, quantiles }, index) => {
    const levelR2 = levelR2Of(model);
    const lower = quantiles?.slice(0, probabilities.length >> 1) ?? [];
    return {
      series,
      model,
      horizon,
      levelR2,
      naiveLevelR2: levelR2Of('naive'),
      flattering: (levelR2 ?? 0) >= HIGH_R2 && scores[index].point.verdict !== 'better',
      tooGood: isTooGood(predictions, scores[index], details[index]),
      coverage: lower
        .map((low, k) => ({
          level: Number((100 - 200 * probabilities[k]).toFixed(6)),
          held: mean(covered(y, low, quantiles?.at(-1 - k) ?? low)),
        }))
        .reverse(),
    };
  });
}
