import { BASELINES } from '../catalogue.ts';
import type { PlannedModel } from './job.ts';
import { scoreTrack, type Score } from '../scoring/score.ts';
import type { Track, TrackForecast } from '../scoring/track.ts';

/** A model's point skill when run causally, beside what it seems to have when its pipeline sees all rows. */
export interface Leak {
  series: string;
  model: string;
  horizon: number;
  skill: number | null;
  apparentSkill: number | null;
}

/** Each model that has a pipeline to leak through, once more with all rows in view. */
export const hindsightTwins = (specs: PlannedModel[]): PlannedModel[] =>
  specs.filter(({ model }) => !BASELINES.includes(model)).map((spec) => ({ ...spec, hindsight: true }));

export function leaksOf(causal: Track, twins: TrackForecast[], scores: Score[]): Leak[] {
  const baselines = causal.forecasts.filter(({ model }) => BASELINES.includes(model));
  return twins.flatMap((twin) => {
    const score = scores.find(({ model, horizon }) => model === twin.model && horizon === causal.horizon);
    const [{ series, model, horizon, point }] = scoreTrack({ ...causal, forecasts: [twin, ...baselines] });
    return score ? [{ series, model, horizon, skill: score.point.skill, apparentSkill: point.skill }] : [];
  });
}
