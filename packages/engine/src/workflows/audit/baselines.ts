import { drift } from '../../models/drift.ts';
import { naive } from '../../models/naive.ts';
import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import { NORMAL_QUANTILES, normalQuantiles, OUTER } from '../../scoring/distribution/distribution.ts';
import { BASELINES, type HorizonPredictions, type ModelPredictions } from '../../scoring/predictions.ts';
import { TARGETS } from '../../scoring/targets/registry.ts';

/** What the baselines learn from: levels on the scoring scale, in which the horizon is `steps` rows. */
export interface History {
  levels: Float64Array;
  steps: number;
}

/** The first row of a history from which the baselines have enough history. */
export const firstReady = ({ steps }: History): number => drift.fewestRows(steps, {}) - 1;

/** `naive` and `drift` at these rows of the history. Until there is enough history, both are "no change". */
export function baselinesOn(
  history: History,
  rows: number[],
  { predict, scale, atCutoff }: Pick<HorizonPredictions, 'predict' | 'scale' | 'atCutoff'>,
  probabilities: number[] | null,
): ModelPredictions[] {
  const { levels, steps } = history;
  const firstCutoff = firstReady(history);
  const known = { series: { name: '', times: levels, values: levels }, scale, levels, table: [] };
  const query = { horizons: [steps], firstCutoff, volatility: false };
  const { change: units, isProbability } = TARGETS[predict];
  const none = new Float64Array(0);
  return [naive, drift].map((model, index) => {
    const [{ mean, variance, pUp = none, quantiles = normalQuantiles(mean, variance) }] =
      levels.length > firstCutoff ? model.predict(known, query, null, {}) : [{ mean: none, variance: none }];
    /** Both baselines are normal, so one bound gives all others. */
    const at = (score: number): Float64Array =>
      atCutoff.map((from, i) => {
        const row = rows[i] - firstCutoff;
        const change =
          row < 0
            ? 0
            : mean[row] + (score / NORMAL_QUANTILES[OUTER.upper]) * (quantiles[OUTER.upper][row] - mean[row]);
        return units?.fromChange(change, from, scale) ?? NaN;
      });
    const rises = Float64Array.from(rows, (row) => pUp[row - firstCutoff] ?? 0.5);
    return {
      model: BASELINES[index],
      value: isProbability ? rises : at(0),
      quantiles: probabilities?.map((probability) => at(normalQuantile(probability))) ?? null,
      pUp: isProbability ? rises : none,
    };
  });
}
