import { BASELINES, modelNamed, type Catalogue } from '../catalogue.ts';
import { composePipeline } from '../pipeline/compose.ts';
import { intervalLosses, pointLosses } from '../scoring/losses.ts';
import type { Track, TrackForecast } from '../scoring/track.ts';
import { judge, type Judgement } from '../scoring/verdicts.ts';
import type { Dataset } from './dataset.ts';
import type { PlannedModel } from './job.ts';
import type { Comparison } from './result.ts';

/** Each model that is given inputs or further features, once more without them and with the same seeds. */
export function bareTwins(specs: PlannedModel[], dataset: Dataset, catalogue: Catalogue): PlannedModel[] {
  return specs.flatMap((spec) => {
    const inputs = modelNamed(spec.model, catalogue).inputs?.(spec.options);
    const hasExtras = spec.pipeline.some(
      ({ role, name, leads }) =>
        role === 'feature' &&
        !leads &&
        (dataset.inputs.length > 0 || catalogue.features[name].of !== 'inputs'),
    );
    if (!inputs || !hasExtras) return [];
    const pipeline = composePipeline(
      inputs,
      { features: [], steps: [], stageOptions: {}, fill: 'last' },
      dataset,
      catalogue,
    );
    return { ...spec, pipeline, selects: false, bare: true };
  });
}

/** Two forecasts that are nearly the same can differ surely, yet by nothing that matters. */
const LEAST_SKILL = 0.001;

export const material = (judged: Judgement): Judgement =>
  judged.verdict !== 'too-few' && Math.abs(judged.skill ?? 1) < LEAST_SKILL
    ? { ...judged, verdict: 'same' }
    : judged;

/** The pairs of one horizon are judged together, so that trying more models does not buy a verdict. */
function compare(
  track: Track,
  kind: Comparison['kind'],
  pairs: { own: TrackForecast; other: TrackForecast; against: string }[],
): Comparison[] {
  const { series, horizon } = track;
  const judgeBy = (lossesOf: (forecast: TrackForecast) => Float64Array | null): Judgement[] =>
    judge(
      pairs.flatMap(({ own, other }) => {
        const [losses, rivals] = [own, other].map(lossesOf);
        return losses && rivals ? { losses, benchmarks: [rivals] } : [];
      }),
      horizon,
    ).map(material);
  const points = judgeBy((forecast) => pointLosses(track, forecast));
  const intervals = judgeBy((forecast) => intervalLosses(track, forecast));
  return pairs.map(({ own, against }, i) => ({
    series,
    model: own.model,
    kind,
    against,
    horizon,
    point: points[i],
    interval: intervals.at(i) ?? null,
  }));
}

/** Each model beside its `bare` twin, and beside the `baseline` that the user named. */
export function comparisonsOf(track: Track, bare: TrackForecast[], baseline?: string): Comparison[] {
  const named = track.forecasts.find(({ model }) => model === baseline);
  const tried = track.forecasts.filter(({ model }) => !BASELINES.includes(model));
  const twins = tried.flatMap((own) => {
    const other = bare.find(({ model }) => model === own.model);
    return other ? { own, other, against: `${own.model} without inputs` } : [];
  });
  const rivals = named
    ? tried.filter((own) => own !== named).map((own) => ({ own, other: named, against: named.model }))
    : [];
  return [...compare(track, 'inputs', twins), ...compare(track, 'baseline', rivals)];
}
