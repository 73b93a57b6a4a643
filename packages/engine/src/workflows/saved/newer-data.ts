import { randomUUID } from 'node:crypto';
import { choices, findingsAbout, selectSeries, type Data } from '../../backtest/data/select-series.ts';
import { varianceOf } from '../../features/core/variance.ts';
import { badInput } from '../../numeric/error.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { alignInput } from '../../series/alignment.ts';
import type { Dataset } from '../../series/dataset.ts';
import { isoDate } from '../../series/dates.ts';
import { findingsOf, type Finding } from '../../series/findings.ts';
import { differsFrom } from '../../series/fingerprint.ts';
import { positiveRows } from '../../series/scale.ts';
import { screenOf } from '../../series/screen.ts';
import { sliceSeries, type Series } from '../../series/series.ts';
import { dateAt, describeSpacing, spacingOf, type Spacing } from '../../series/spacing.ts';
import type { SavedModel } from './saved-model.ts';

export interface NewerData {
  dataset: Dataset;
  notes: string[];
  findings: Finding[];
}

function assertSpacing({ name }: Series, found: Spacing, fitted: Spacing): void {
  if (found.unit === fitted.unit && found.step === fitted.step) return;
  throw badInput(
    `The model was fitted on ${describeSpacing(fitted)} rows of ${name}, but these are ${describeSpacing(found)}.`,
  );
}

/** The target as the fit saw it: from the same first row, and with a range only if it had one. */
function alike(
  given: Series,
  { target, verdict, version1 }: SavedModel,
  dateOf: (time: number) => string,
): Series {
  const { name, times } = given;
  if (!(times[times.length - 1] >= verdict.time)) {
    const end = times.length > 0 ? `ends on ${dateOf(times[times.length - 1])}` : 'has no rows in view';
    throw badInput(
      `${name} ${end}, but the model has seen rows up to ${verdict.date}, so an earlier forecast would not be honest. ` +
        'Give newer rows, or fit with `asOf`.',
    );
  }
  const series = {
    ...sliceSeries(given, rowsBefore(times, target.first.time), Infinity),
    kind: target.kind,
    undamped: version1,
  };
  if (target.ranged && !(series.high && series.low))
    throw badInput(`The model was fitted on the highs and lows of ${name} too, but these rows have none.`);
  const positive = positiveRows(screenOf(series, target.spacing).values);
  if (target.scale === 'log' && positive < series.values.length) {
    throw badInput(
      `The model works in log returns, but ${name} is ${series.values[positive]} on ${dateOf(series.times[positive])}. Fit it again.`,
    );
  }
  return target.ranged ? series : { ...series, high: undefined, low: undefined };
}

/** A series that starts later than the fitted one still gets the long-run variance of all its rows. */
function withEarlierRows(series: Series, { target, verdict }: SavedModel): Series {
  const row = rowsBefore(series.times, verdict.time);
  const changes = target.rows - 1 - row;
  if (series.times[0] <= target.first.time || changes <= 0) return series;
  const overlap =
    row > 0 ? row * varianceOf(screenOf(series, target.spacing).series, target.scale).longRun[row] : 0;
  return {
    ...series,
    earlier: { changes, variance: Math.max(target.variance * (target.rows - 1) - overlap, 0) / changes },
  };
}

/** Slow series are revised, so for them another course is only worth a note. */
function notesOnFingerprint(
  series: Series,
  { likeness, spacing }: Pick<SavedModel['target'], 'likeness' | 'spacing'>,
): string[] {
  if (!differsFrom(series, likeness)) return [];
  const problem = `${series.name} does not move as it did when the model was fitted, in the rows from ${isoDate(likeness.times[0], false)}.`;
  if (spacing.rowsPerYear < 100)
    return [`${problem} Unless it has been revised, check that this is the same series.`];
  throw badInput(`${problem} Give the same series and \`valueColumn\` as then, or fit again.`);
}

/** Fewer rows than this leave an input's averages unsettled. */
const SETTLING_ROWS = 756;

function notesOn({ target: { name, times, values }, inputs }: Dataset, saved: SavedModel): string[] {
  const { target, verdict, trainedTo, refit, refitDue = Infinity } = saved;
  const row = rowsBefore(times, verdict.time);
  const overdue =
    typeof refit === 'number'
      ? times.length - rowsBefore(times, trainedTo.time) > refit
      : times[times.length - 1] >= refitDue;
  const short = [
    ...(times[0] > target.first.time ? [name] : []),
    ...inputs
      .filter(({ series }, i) => series.times.length < Math.min(saved.inputs[i].rows, SETTLING_ROWS))
      .map(({ series }) => series.name),
  ];
  return [
    overdue &&
      `The model learned from rows up to ${trainedTo.date}, and the test refitted it every ${refit}${typeof refit === 'number' ? ' rows' : ''}. It is due to be fitted again.`,
    short.length > 0 &&
      `The rows of ${short.join(', ')} start later than when the model was fitted, which moves the long averages and so the forecast.`,
    times[row] === verdict.time &&
      Math.abs(values[row] - verdict.value) > 0.1 * Math.abs(verdict.value) &&
      `${name} is ${values[row]} on ${verdict.date}, where the model saw ${verdict.value}. After a split, fit again if the model uses price levels.`,
  ].filter((note) => note !== false);
}

/** The checks compare a row with this many before it. */
const CONTEXT_ROWS = 60;

/** What looks wrong in the older rows was said when the model was fitted. */
const newRows = (series: Series, { verdict }: SavedModel): Series =>
  sliceSeries(series, Math.max(rowsBefore(series.times, verdict.time) - CONTEXT_ROWS, 0), Infinity);

/** Picks out the series that a saved model takes, checks that they are like those that it knew, and lines them up. */
export function newerData(saved: SavedModel, data: Data, asOf?: string): NewerData {
  const present = new Set(data.series.map(({ name }) => name));
  const missing = [saved.target, ...saved.inputs].find(({ name }) => !present.has(name));
  if (missing) {
    throw badInput(
      `The model needs the series ${missing.name}, but the data hold only ${choices(data.series)}. ` +
        `Add its file, or name one for it as ${missing.name}=file.`,
    );
  }
  const wanted = {
    target: saved.target.name,
    inputs: saved.inputs.map(({ name }) => name),
    exclude: [],
    lags: {},
    asOf,
  };
  const given = selectSeries(data, wanted);
  const { spacing } = saved.target;
  const target = alike(given.target, saved, (time) => dateAt(time, spacing));
  if (target.times.length > 1) assertSpacing(target, spacingOf(target.times), spacing);

  const byName = new Map(given.inputs.map((series) => [series.name, series]));
  const inputs = saved.inputs.map(({ name, lag, transform, spacing: fitted }) => {
    const input = alignInput({ ...(byName.get(name) as Series), transform }, target, spacing, lag);
    if (input.series.times.length > 1) assertSpacing(input.series, input.spacing, fitted);
    return input;
  });
  const all = [target, ...given.inputs];
  const dataset = { id: randomUUID(), target: withEarlierRows(target, saved), inputs, spacing };
  const unlike = [
    notesOnFingerprint(target, saved.target),
    ...inputs.map(({ series }, i) => notesOnFingerprint(series, saved.inputs[i])),
  ];
  return {
    dataset,
    notes: [...unlike.flat(), ...notesOn(dataset, saved)],
    findings: findingsOf(
      all.map((series) => newRows(series, saved)),
      findingsAbout(data, all),
      target.name,
    ),
  };
}
