import { BASELINES, type HorizonPredictions, type ModelPredictions } from '../scoring/predictions.ts';
import { unadjustedScores, type Score } from '../scoring/score.ts';
import type { PlannedModel } from './planned-models.ts';

/** A model's point skill when run causally, beside what it seems to have when its pipeline sees all rows. */
export interface Leak {
  series: string;
  model: string;
  horizon: number;
  skill: number | null;
  apparentSkill: number | null;
}

/** Each model that has a pipeline to leak through, once more with all rows in view. */
export const hindsightVariants = (specs: PlannedModel[]): PlannedModel[] =>
  specs.filter(({ model }) => !BASELINES.includes(model)).map((spec) => ({ ...spec, hindsight: true }));

export function leaksOf(causal: HorizonPredictions, variants: ModelPredictions[], scores: Score[]): Leak[] {
  const baselines = causal.forecasts.filter(({ model }) => BASELINES.includes(model));
  return variants.flatMap((variant) => {
    const score = scores.find(({ model, horizon }) => model === variant.model && horizon === causal.horizon);
    const [{ series, model, horizon, point }] = unadjustedScores({
      ...causal,
      forecasts: [variant, ...baselines],
    });
    return score ? [{ series, model, horizon, skill: score.point.skill, apparentSkill: point.skill }] : [];
  });
}
