import { BASELINES, DEFAULT_MODEL, models } from '../catalogue.ts';
import { TapecastError, type ErrorCode } from '../error.ts';
import { limits } from '../limits.ts';
import { resolveModels, type ResolvedModel } from '../options/models.ts';
import type { Settings } from '../options/settings.ts';
import { deriveSeed } from '../random.ts';
import { alignInput } from '../series/alignment.ts';
import { isoDate } from '../series/dates.ts';
import type { Finding } from '../series/findings.ts';
import { positiveRows } from '../series/scale.ts';
import { rowsBefore, type Series } from '../series/series.ts';
import { spacingOf, type Spacing } from '../series/spacing.ts';
import { createDataset, type Dataset } from './dataset.ts';
import { defaultFrom, foldsOf, type Fold } from './folds.ts';
import { defaultHorizons, resolveHorizons, wholePath, type Horizon } from './horizons.ts';
import { hindsightTwins } from './hindsight.ts';
import type { Job } from './job.ts';
import { findingsAbout, periodOf, selectSeries, type Data } from './selection.ts';

export interface Failure {
  series: string;
  model: string;
  code: ErrorCode;
  message: string;
}

/** All that is settled before the first fit, as plain data. */
export interface Plan {
  settings: Settings;
  dataset: Dataset;
  spacing: Spacing;
  horizons: Horizon[];
  /** The moment that the folds count from. */
  from: number;
  folds: Fold[];
  specs: ResolvedModel[];
  failed: Failure[];
  notes: string[];
  /** What the reader said of the files and of the series in use. */
  findings: Finding[];
}

const FEWEST_ROWS = 10;

function firstCutoffTime(
  { name, times }: Series,
  from: string | undefined,
  dateOf: (row: number) => string,
  notes: string[],
): number {
  if (from !== undefined) {
    const [start] = periodOf(from);
    if (start <= times[times.length - 1]) return start;
    throw new TapecastError(
      'bad-option',
      `--from ${from} is after the last row of ${name}, ${dateOf(times.length - 1)}.`,
    );
  }
  const newYear = defaultFrom(times);
  if (newYear !== undefined) return newYear;
  const middle = times.length >> 1;
  notes.push(
    `${name} is short, so the test starts at its midpoint, ${dateOf(middle)}. That moves as rows are added; --from fixes it.`,
  );
  return times[middle];
}

function assertWithin(count: number, limit: number, what: string, remedy: string): void {
  if (count <= limit) return;
  const [found, most] = [count, limit].map((value) => value.toLocaleString('en-US'));
  throw new TapecastError(
    'too-large',
    `This run needs ${found} ${what}, and the limit is ${most}. ${remedy}`,
  );
}

export function planBacktest(data: Data, settings: Settings, catalogue = models): Plan {
  const asked = resolveModels(settings.models ?? [DEFAULT_MODEL], catalogue);
  const { target, inputs } = selectSeries(data, settings);
  const { name, times, values } = target;
  if (times.length < FEWEST_ROWS) {
    const inView =
      settings.asOf !== undefined || settings.trainFrom !== undefined ? ' between the dates given' : '';
    throw new TapecastError(
      'too-little-history',
      `${name} has too few rows to forecast: ${times.length}${inView}, where at least ${FEWEST_ROWS} are needed.`,
    );
  }
  assertWithin(times.length * (inputs.length + 1), limits.cells, 'rows × series', 'Narrow it with --inputs.');
  const spacing = spacingOf(times);
  const dateOf = (row: number): string => isoDate(times[row], spacing.unit === 'millisecond');
  const positive = positiveRows(values);
  if (positive < values.length && (settings.predict === 'return' || settings.predict === 'volatility')) {
    throw new TapecastError(
      'bad-option',
      `--predict ${settings.predict} needs values above zero, but ${name} is ${values[positive]} on ${dateOf(positive)}. Predict its price or direction.`,
    );
  }

  const notes = Object.keys(catalogue)
    .filter((name) => !(name in models) && !asked.some(({ model }) => model === name))
    .map((name) => `The plugin's model ${name} did not run. Ask for it with --model ${name}.`);
  const from = firstCutoffTime(target, settings.from, dateOf, notes);
  const start = rowsBefore(times, from);
  const ends = settings.horizons
    ? resolveHorizons(settings.horizons, spacing)
    : defaultHorizons(spacing, start + 1);
  const longest = ends[ends.length - 1].rows;
  const failed: Failure[] = [];
  const able = asked.filter((spec) => {
    const needed = catalogue[spec.model].fewestRows(longest, spec.options);
    if (start + 1 >= needed) return true;
    const message =
      `${spec.name} needs ${needed} rows of history to look ${longest} ahead, but ${name} has ${start + 1} ` +
      `at the first cutoff, ${dateOf(start)}. Give more history, a later --from or a shorter --horizon.`;
    if (BASELINES.includes(spec.model)) throw new TapecastError('too-little-history', message);
    if (settings.models) failed.push({ series: name, model: spec.name, code: 'too-little-history', message });
    else notes.push(`Only the baselines ran: ${message}`);
    return false;
  });
  const specs = settings.hindsight ? [...able, ...hindsightTwins(able)] : able;
  const fits = specs.reduce((sum, { members }) => sum + members, 0);
  const forecasts = (times.length - start) * (settings.path ? longest : ends.length) * fits;
  assertWithin(forecasts, limits.forecasts, 'forecasts', 'Give a later --from, or fewer horizons or models.');

  const lags = new Map(Object.entries(settings.lags));
  const aligned = inputs.map((input) => alignInput(input, target, spacing, lags.get(input.name)));
  return {
    settings,
    dataset: createDataset(target, aligned),
    spacing,
    horizons: settings.path ? wholePath(ends) : ends,
    from,
    folds: foldsOf(target, from, settings.refit),
    specs,
    failed,
    notes,
    findings: findingsAbout(data, [target, ...inputs]),
  };
}

/** By model, then fold, then member of the model's ensemble. */
export function jobsOf({ settings, dataset, specs, folds, ...plan }: Plan): Job[][][] {
  const { times } = dataset.target;
  const horizons = plan.horizons.map(({ rows }) => rows);
  return specs.map((spec) =>
    folds.map((fold) =>
      Array.from({ length: spec.members }, (_, member) => ({
        dataset,
        spec,
        fold,
        // A series is known by its first date, so that renaming its file changes nothing.
        seed: deriveSeed(settings.seed, times[0], spec.model, times[fold.start], member),
        horizons,
        fill: settings.fill,
        volatility: settings.predict === 'volatility',
      })),
    ),
  );
}

/** The jobs in chains that must each run in order: a warm-started member's folds, or else a job alone. */
export function chainsOf(jobs: Job[][][]): Job[][] {
  return jobs.flatMap((folds) =>
    folds[0].flatMap(({ spec }, member) => {
      const own = folds.map((members) => members[member]);
      return spec.warmStarts ? [own] : own.map((job) => [job]);
    }),
  );
}
