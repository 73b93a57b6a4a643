import { BASELINES } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import { scoreTrack } from '../scoring/score.ts';
import type { TrackForecast } from '../scoring/track.ts';
import type { AlignedInput } from '../series/alignment.ts';
import { isoDate } from '../series/dates.ts';
import { findingsOf } from '../series/findings.ts';
import { positiveRows } from '../series/scale.ts';
import { fills } from '../steps/fill.ts';
import type { Calibration } from './calibrate.ts';
import { combineOutlooks } from './combine.ts';
import { backtestDetails } from './backtest-details.ts';
import { comparisonsOf } from './comparisons.ts';
import { leaksOf } from './hindsight.ts';
import { importanceOf } from './importance.ts';
import { isTwin, type Fit, type PlannedModel } from './job.ts';
import { byModel, latestOf } from './latest.ts';
import type { Plan } from './plan.ts';
import type { FitSummary, ForecastResult } from './result.ts';
import type { JobResult } from './task.ts';
import { trackOf } from './tracks.ts';

/** A model as the backtest left it. */
export interface LastFit {
  spec: PlannedModel;
  members: Fit[];
  /** By horizon. */
  calibrations: (Calibration | null)[];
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
export function concludeBacktest(
  plan: Plan,
  results: JobResult[][][],
): { result: ForecastResult; lastFits: LastFit[] } {
  const { dataset, horizons, folds } = plan;
  const { spacing } = dataset;
  const { name: series, times, values } = dataset.target;
  const dateOf = (row: number): string => isoDate(times[row], spacing.unit === 'millisecond');
  const stretch = {
    dataset,
    predict: plan.settings.predict,
    start: folds[0].start,
    logRows: positiveRows(values),
  };

  const failed = [...plan.failed];
  const all = plan.specs.flatMap((spec, index) => {
    const failure = results[index].flat().find((result) => 'failure' in result)?.failure;
    // A twin that fails with its model is no news.
    if (failure && !failed.some(({ model }) => model === spec.name))
      failed.push({
        series,
        model: `${spec.name}${spec.hindsight ? ' in hindsight' : spec.bare ? ' without inputs' : ''}`,
        ...failure,
      });
    return failure ? [] : [{ spec, fits: results[index] as Fit[][] }];
  });
  const lostBaseline = failed.find(({ model }) => BASELINES.includes(model));
  if (lostBaseline) throw new TapecastError(lostBaseline.code, `${series}: ${lostBaseline.message}`);

  const tracksOf = (group: typeof all): ReturnType<typeof trackOf>[] =>
    horizons.map(({ rows }, index) => {
      const outlooks = group.map(({ spec, fits }) => ({
        name: spec.name,
        baseline: BASELINES.includes(spec.model),
        outlook: combineOutlooks(fits.map((members) => members.map(({ outlooks }) => outlooks[index]))),
      }));
      return trackOf(stretch, rows, outlooks);
    });
  const twinsOf = (kind: 'hindsight' | 'bare'): TrackForecast[][] => {
    const twins = all.filter(({ spec }) => spec[kind]);
    return twins.length > 0 ? tracksOf(twins).map(({ track }) => track.forecasts) : horizons.map(() => []);
  };
  const fitted = all.filter(({ spec }) => !isTwin(spec));
  const calibrated = tracksOf(fitted);
  const tracks = calibrated.map(({ track }) => track);
  const scores = tracks.flatMap(scoreTrack);
  const leaks = twinsOf('hindsight').flatMap((twins, index) => leaksOf(tracks[index], twins, scores));
  const comparisons = twinsOf('bare').flatMap((twins, index) =>
    comparisonsOf(tracks[index], twins, plan.settings.baseline),
  );
  const lastFits = fitted.map(({ spec, fits }, index) => ({
    spec,
    members: fits[fits.length - 1],
    calibrations: calibrated.map(({ calibrations }) => calibrations[index]),
  }));
  const used = new Set(lastFits.flatMap(({ members }) => members.flatMap(({ sources }) => sources)));

  const result = {
    ...latestOf(stretch, tracks, used),
    findings: findingsOf(
      [dataset.target, ...dataset.inputs.map((input) => input.series)],
      plan.findings,
      series,
    ),
    horizons,
    from: dateOf(folds[0].start),
    folds: folds.length,
    scores: byModel(tracks, scores),
    details: byModel(tracks, backtestDetails(plan, tracks, lastFits)),
    failed,
    notes: [...plan.notes, ...caveats(plan)],
    comparisons: byModel(tracks, comparisons),
    hindsight: byModel(tracks, leaks),
    importance: fitted.flatMap(({ spec, fits }) =>
      BASELINES.includes(spec.model)
        ? []
        : importanceOf(
            fits.flat().flatMap(({ shuffles }) => shuffles ?? []),
            { series, model: spec.name, horizons: horizons.map(({ rows }) => rows) },
            plan.settings,
          ),
    ),
    fits: fitted.flatMap(({ spec, fits }) =>
      fits.flatMap((members, fold) =>
        members.flatMap(({ summary, columns }, member): FitSummary[] =>
          summary
            ? [{ model: spec.name, cutoff: dateOf(folds[fold].start), member, columns, ...summary }]
            : [],
        ),
      ),
    ),
  };
  return { result, lastFits };
}
