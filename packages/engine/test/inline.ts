import {
  concludeBacktest,
  jobsOf,
  packModel,
  planBacktest,
  runInTurn,
  settingsSchema,
} from '../src/index.ts';

export const planOf = (series, options = {}, catalogue = undefined) =>
  planBacktest({ series, defaultTarget: series[0].name }, settingsSchema.parse(options), catalogue);

/** A whole backtest on this thread, and the model that it leaves. The first series is the target. */
export function fitInline(series, options = {}, catalogue = undefined) {
  const plan = planOf(series, options, catalogue);
  const { result, lastFits } = concludeBacktest(plan, runInTurn(jobsOf(plan), catalogue));
  return { result, model: packModel(plan, result, lastFits) };
}

export const runInline = (...given) => fitInline(...given).result;

export const forecastOf = ({ predictions }, model, horizon) =>
  predictions.tracks
    .find((entry) => entry.horizon === horizon)
    .forecasts.find((forecast) => forecast.model === model);

/** Every number that was forecast at the first `cutoffs` cutoffs. */
export const numbersUpTo = ({ predictions }, cutoffs) =>
  predictions.tracks.flatMap(({ forecasts }) =>
    forecasts.flatMap(({ value, pUp, quantiles }) =>
      [value, pUp, ...(quantiles ?? [])].map((column) => column.slice(0, cutoffs)),
    ),
  );
