import { intervalLosses, pointLosses } from '../scoring/losses.ts';
import { BASELINES, type HorizonPredictions, type ModelPredictions } from '../scoring/predictions.ts';
import { adjusted, judge, type Judgement } from '../scoring/verdicts.ts';
import type { Dataset } from '../series/dataset.ts';
import { modelNamed, type Catalogue } from './catalogue/catalogue.ts';
import { composePipeline } from './pipeline/compose.ts';
import type { PlannedModel } from './planned-models.ts';

/** Each model that is given inputs or further features, once more without them and with the same seeds. */
export function ablationsOf(specs: PlannedModel[], dataset: Dataset, catalogue: Catalogue): PlannedModel[] {
  return specs.flatMap((spec) => {
    const features = modelNamed(spec.model, catalogue).features?.(spec.options);
    const hasExtras = spec.pipeline.some(
      ({ role, name, leads }) =>
        role === 'feature' &&
        !leads &&
        (dataset.inputs.length > 0 || catalogue.features[name].of !== 'inputs'),
    );
    if (!features || !hasExtras) return [];
    const pipeline = composePipeline(
      features,
      { features: [], steps: [], stageOptions: {}, fill: 'last' },
      dataset,
      catalogue,
    );
    return { ...spec, pipeline, selects: false, ablation: true };
  });
}

/** One model's forecasts beside another's. `better` means that `model` beat `against`, and `skill` is 1 - its loss / the other's. */
export interface Comparison {
  series: string;
  model: string;
  /** With `inputs`, the other is the same model without the inputs and features that were added. */
  kind: 'inputs' | 'baseline';
  against: string;
  horizon: number;
  point: Judgement;
  interval: Judgement | null;
}

/** Two forecasts that are nearly the same can differ significantly, yet by nothing that matters. */
const LEAST_SKILL = 0.001;

/** Each model beside its ablation, and beside the `baseline` that the user named, for `adjustedComparisons` to finish. */
export function unadjustedComparisons(
  predictions: HorizonPredictions,
  ablations: ModelPredictions[],
  baseline?: string,
): Comparison[] {
  const { series, horizon, forecasts } = predictions;
  const compare = (
    kind: Comparison['kind'],
    own: ModelPredictions,
    other?: ModelPredictions,
  ): Comparison[] => {
    if (!other || other === own) return [];
    const [point, interval] = [pointLosses, intervalLosses].map((lossesOf): Judgement | null => {
      const [losses, rivals] = [lossesOf(predictions, own), lossesOf(predictions, other)];
      const judged = losses && rivals && judge(losses, [rivals], horizon);
      return judged && judged.verdict !== 'too-few' && Math.abs(judged.skill ?? 1) < LEAST_SKILL
        ? { ...judged, verdict: 'same' }
        : judged;
    });
    const against = kind === 'inputs' ? `${own.model} without inputs` : other.model;
    return [{ series, model: own.model, kind, against, horizon, point: point as Judgement, interval }];
  };
  const tested = forecasts.filter(({ model }) => !BASELINES.includes(model));
  return [
    ...tested.flatMap((own) =>
      compare(
        'inputs',
        own,
        ablations.find(({ model }) => model === own.model),
      ),
    ),
    ...tested.flatMap((own) =>
      compare(
        'baseline',
        own,
        forecasts.find(({ model }) => model === baseline),
      ),
    ),
  ];
}

/** Those of one kind in a group, by default a horizon, are one family. */
export const adjustedComparisons = (
  comparisons: Comparison[],
  groupOf: (comparison: Comparison) => string | number = ({ horizon }) => horizon,
): Comparison[] => adjusted(comparisons, (comparison) => `${comparison.kind} ${groupOf(comparison)}`);
