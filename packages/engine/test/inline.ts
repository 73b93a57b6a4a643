import { concludeBacktest, jobsOf, planBacktest, runJob, settingsSchema } from '../src/index.ts';

export const planOf = (series, options = {}) =>
  planBacktest({ series, defaultTarget: series[0].name }, settingsSchema.parse(options));

/** A whole backtest on this thread. The first series is the target. */
export function runInline(series, options = {}) {
  const plan = planOf(series, options);
  return concludeBacktest(
    plan,
    jobsOf(plan).map((folds) => folds.map((members) => members.map((job) => runJob(job)))),
  );
}

export const forecastOf = ({ predictions }, model, horizon) =>
  predictions.tracks
    .find((track) => track.horizon === horizon)
    .forecasts.find((forecast) => forecast.model === model);

/** Every number that was forecast at the first `cutoffs` cutoffs. */
export const numbersUpTo = ({ predictions }, cutoffs) =>
  predictions.tracks.flatMap(({ forecasts }) =>
    forecasts.flatMap(({ value, pUp, quantiles }) =>
      [value, pUp, ...(quantiles ?? [])].map((column) => column.slice(0, cutoffs)),
    ),
  );
