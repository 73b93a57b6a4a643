import { detailsOf } from '../scoring/details-of.ts';
import type { Details } from '../scoring/details.ts';
import type { HorizonPredictions } from '../scoring/predictions.ts';
import type { Horizon } from '../series/horizons.ts';
import { calibratedPredictions, testPeriodOf, type ModelOutput } from './calibrated-predictions.ts';
import { inSampleRows } from './folds.ts';
import type { FoldResult } from './job.ts';
import type { Plan } from './plan.ts';
import type { PlannedModel } from './planned-models.ts';

/** The last fold's forecasts of rows that it learned from. Only their point loss is scored, so they are not calibrated. */
function inSamplePredictions(plan: Plan, outputs: ModelOutput[], index: number): HorizonPredictions {
  const fold = plan.folds[plan.folds.length - 1];
  const { start, end } = inSampleRows(fold);
  const period = { ...testPeriodOf(plan, end), start, scale: fold.scale, level: [] };
  return calibratedPredictions(period, outputs, plan.horizons[index], index).predictions;
}

/** `byHorizon` is in the order of the plan's horizons. `lastFits` are each model's members in the last fold. */
export function backtestDetails(
  plan: Plan,
  byHorizon: HorizonPredictions[],
  lastFits: { spec: PlannedModel; members: FoldResult[] }[],
): Details[] {
  const inSample = lastFits.flatMap(({ spec: { name }, members }) => {
    const own = members.flatMap((member) => (member.inSample ? [member.inSample] : []));
    return own.length < members.length ? [] : { name, needsCalibration: false, distributions: [own] };
  });
  const { dataset, settings, folds, horizons } = plan;
  const { times, values } = dataset.target;
  const [{ start }] = folds;
  const isNamed = ({ rows, span }: Horizon): boolean =>
    !settings.path ||
    span !== undefined ||
    rows === horizons.length ||
    (settings.horizons ?? []).includes(rows);
  const context = {
    times: times.subarray(start),
    history: values.subarray(0, start),
    spacing: dataset.spacing,
    cost: settings.cost,
    seed: settings.seed,
  };
  return byHorizon.flatMap((predictions, index) =>
    isNamed(horizons[index])
      ? detailsOf(predictions, {
          ...context,
          wholeOnly: settings.each,
          training: inSamplePredictions(plan, inSample, index),
        })
      : detailsOf(predictions, { ...context, brief: true }),
  );
}
