import { BASELINES, models } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import { scoreTrack } from '../scoring/score.ts';
import type { Track } from '../scoring/track.ts';
import type { AlignedInput } from '../series/alignment.ts';
import { futureTimes } from '../series/calendar.ts';
import { isoDate } from '../series/dates.ts';
import { findingsOf } from '../series/findings.ts';
import { positiveRows } from '../series/scale.ts';
import { summariseSeries } from '../series/summary.ts';
import { HI80, HI95, LO80, LO95 } from '../statistics/quantiles.ts';
import { fills } from '../steps/fill.ts';
import { combineOutlooks } from './combine.ts';
import { leaksOf } from './hindsight.ts';
import { inputUse } from './inputs.ts';
import type { Fit, JobResult } from './job.ts';
import type { Plan } from './plan.ts';
import type { FitSummary, Forecast, ForecastResult } from './result.ts';
import { trackOf } from './tracks.ts';

function lastForecasts({ series, horizon, forecasts }: Track, cutoff: string, ds: string): Forecast[] {
  return forecasts.map(({ model, value, quantiles, pUp }) => {
    const last = value.length - 1;
    const [lo80, hi80, lo95, hi95] = [LO80, HI80, LO95, HI95].map((k) => quantiles?.[k][last] ?? null);
    return { series, model, cutoff, ds, horizon, value: value[last], lo80, hi80, lo95, hi95, pUp: pUp[last] };
  });
}

function caveats({ dataset: { target, inputs }, settings }: Plan): string[] {
  const isRevised = ({ series, spacing, editionEnds }: AlignedInput): boolean =>
    spacing.rowsPerYear < 100 &&
    (editionEnds.at(0) ?? 0) > 0 &&
    (!series.revisions || series.revisions.known[0] > target.times[0]);
  return [
    positiveRows(target.values) < target.values.length &&
      `${target.name} reaches zero or below, so it is scored in differences, and forecast in them from then on.`,
    target.revisions !== undefined &&
      `As the target, ${target.name} is taken in its latest vintage, which was not known at the time.`,
    inputs.some(isRevised) &&
      'Weekly and slower inputs are often revised. Where no vintage covers a date, the test saw the revised values, and may flatter them.',
    fills[settings.fill].hindsight !== undefined &&
      !settings.hindsight &&
      `--fill ${settings.fill} needs the next value, which is not known yet, so the last one was used. --hindsight shows what looking ahead would fake.`,
  ].filter((note) => note !== false);
}

/**
 * Combines, calibrates and scores the jobs' results, which come in the shape that `jobsOf` gave.
 * The forecast is the backtest's own last cutoff, so it comes from the very fit that was judged.
 */
export function concludeBacktest(plan: Plan, results: JobResult[][][]): ForecastResult {
  const { dataset, spacing, horizons, folds } = plan;
  const { name: series, times } = dataset.target;
  const intraday = spacing.unit === 'millisecond';
  const dateOf = (row: number): string => isoDate(times[row], intraday);

  const failed = [...plan.failed];
  const all = plan.specs.flatMap((spec, index) => {
    const failure = results[index].flat().find((result) => 'failure' in result)?.failure;
    if (failure)
      failed.push({ series, model: spec.hindsight ? `${spec.name} in hindsight` : spec.name, ...failure });
    return failure ? [] : [{ spec, fits: results[index] as Fit[][] }];
  });
  const lostBaseline = failed.find(({ model }) => BASELINES.includes(model));
  if (lostBaseline) throw new TapecastError(lostBaseline.code, `${series}: ${lostBaseline.message}`);

  const tracksOf = (group: typeof all): Track[] =>
    horizons.map(({ rows }, index) => {
      const outlooks = group.map(({ spec, fits }) => ({
        name: spec.name,
        baseline: BASELINES.includes(spec.model),
        outlook: combineOutlooks(fits.map((members) => members.map(({ outlooks }) => outlooks[index]))),
      }));
      return trackOf(plan, rows, outlooks);
    });
  const [fitted, twins] = [false, true].map((hindsight) =>
    all.filter(({ spec }) => Boolean(spec.hindsight) === hindsight),
  );
  const tracks = tracksOf(fitted);
  const scores = tracks.flatMap(scoreTrack);
  const leaks =
    twins.length === 0
      ? []
      : tracksOf(twins).flatMap(({ forecasts }, index) => leaksOf(tracks[index], forecasts, scores));
  const used = new Set(fitted.flatMap(({ fits }) => fits[fits.length - 1].flatMap(({ inputs }) => inputs)));
  const future = futureTimes(times, horizons[horizons.length - 1].rows);
  const byModel = <Row extends { model: string }>(rows: Row[]): Row[] =>
    fitted.flatMap(({ spec }) => rows.filter(({ model }) => model === spec.name));

  return {
    predict: plan.settings.predict,
    target: summariseSeries(dataset.target),
    inputs: dataset.inputs.map((input) => inputUse(input, used)),
    horizons,
    from: dateOf(folds[0].start),
    folds: folds.length,
    forecasts: byModel(
      tracks.flatMap((track) =>
        lastForecasts(track, dateOf(times.length - 1), isoDate(future[track.horizon - 1], intraday)),
      ),
    ),
    scores: byModel(scores),
    failed,
    notes: [...plan.notes, ...caveats(plan)],
    findings: findingsOf(
      [dataset.target, ...dataset.inputs.map((input) => input.series)],
      plan.findings,
      series,
    ),
    hindsight: byModel(leaks),
    fits: fitted.flatMap(({ spec, fits }) =>
      fits.flatMap((members, fold) =>
        members.flatMap(({ state }, member): FitSummary[] => {
          const figures = models[spec.model].summarise?.(state.model);
          return figures ? [{ model: spec.name, cutoff: dateOf(folds[fold].start), member, figures }] : [];
        }),
      ),
    ),
    predictions: { times: times.slice(folds[0].start), intraday, tracks },
  };
}
