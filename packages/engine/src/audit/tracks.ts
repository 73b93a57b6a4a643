import type { Predict } from '../options/settings.ts';
import type { TrackForecast } from '../scoring/track.ts';
import { pick } from '../series/pick.ts';
import { changeBetween, levelsOf, type Scale } from '../series/scale.ts';
import { rowsBefore } from '../series/series.ts';
import { LEVELS } from '../statistics/quantiles.ts';
import { baselinesOn, firstReady, type Course } from './baselines.ts';
import type { GivenModel, GivenSeries } from './given.ts';
import type { Placement } from './placement.ts';
import type { DatedTrack } from './result.ts';

/** A series' table, placed, and the rows of one horizon. */
interface Stage {
  given: GivenSeries;
  placement: Placement;
  predict: Predict;
  horizon: number;
  rows: number[];
}

/** Models that can share a track: they forecast the same rows, on one scale, with the same ranges. */
interface Heat {
  rows: number[];
  scale: Scale;
  models: GivenModel[];
}

const USUAL_RANGES = [80, 95];
/** A normal range for a return can reach past a total loss, where its log is not defined. */
const LOWEST_RETURN = -0.999;

/** Its 80% and 95% ranges if it has both, else all that it has; and of these, those that are filled in. */
function withJudgedRanges(model: GivenModel, rows: number[], predict: Predict): GivenModel {
  const isFilled = ({ lows, highs }: GivenModel['ranges'][0]): boolean =>
    rows.some((row) => !Number.isNaN(lows[row] + highs[row]));
  const all = predict === 'direction' ? [] : model.ranges.filter(isFilled);
  const usual = all.filter(({ level }) => USUAL_RANGES.includes(level));
  return { ...model, ranges: usual.length === USUAL_RANGES.length ? usual : all };
}

/** From the lowest bound to the highest, with the point forecast as the median. */
const quantilesOf = ({ value, ranges }: GivenModel): Float64Array[] => [
  ...ranges.map(({ lows }) => lows).reverse(),
  value,
  ...ranges.map(({ highs }) => highs),
];

function levelsOfRanges({ ranges }: GivenModel): number[] | null {
  const tails = ranges.map(({ level }) => (100 - level) / 200);
  return tails.length === 0 ? null : [...tails.toReversed(), 0.5, ...tails.map((tail) => 1 - tail)];
}

/** Our own `naive` has an even range about the last value where the backtest worked in differences. */
function wasInDifferences({ baselines }: GivenSeries, row: number): boolean {
  const [low, , middle, , high] = baselines.flatMap(quantilesOf).map((values) => values[row]);
  return Math.abs(high + low - 2 * middle) < 1e-9 * (high - low);
}

function heatsOf({ given, placement, predict, rows }: Stage): Heat[] {
  const { values, atCutoff } = placement;
  const reachesZero = values.some((value) => value <= 0) || wasInDifferences(given, rows[rows.length - 1]);
  const heats = new Map<string, Heat>();
  // A table of ours may hold only the baselines.
  for (const whole of given.models.length > 0 ? given.models : given.baselines.slice(0, 1)) {
    const model = withJudgedRanges(whole, rows, predict);
    const columns = predict === 'price' ? [atCutoff, ...quantilesOf(model)] : quantilesOf(model);
    const own = rows.filter((row) => columns.every((column) => !Number.isNaN(column[row])));
    const isPositive = predict !== 'price' || own.every((row) => columns.every((column) => column[row] > 0));
    const scale = isPositive && !(reachesZero && predict !== 'return') ? 'log' : 'difference';
    const key = [scale, levelsOfRanges(model), own.length === rows.length ? 'all' : own].join(' ');
    const heat = heats.get(key) ?? { rows: own, scale, models: [] };
    heats.set(key, { ...heat, models: [...heat.models, model] });
  }
  return [...heats.values()];
}

/** The series' own levels where they are known; else the running sum of this horizon's outcomes, a step for each. */
function courseOf(
  stage: Stage,
  scale: Scale,
  cutoffOf: (row: number) => number,
): Course & { rowOf(row: number): number } {
  const { given, placement, predict, horizon } = stage;
  const { values, starts, atCutoff, unbroken } = placement;
  if (unbroken) {
    const first = values.findIndex((value) => !Number.isNaN(value));
    return {
      levels: levelsOf(values.subarray(first), scale),
      steps: horizon,
      rowOf: (row) => starts[row] - first,
    };
  }
  const changeOf = (row: number): number => {
    const outcome = given.y[row];
    if (predict === 'price') return changeBetween(atCutoff[row], outcome, scale);
    return predict === 'return' ? Math.log1p(outcome) : outcome - 0.5;
  };
  const rows = stage.rows.filter((row) => !Number.isNaN(changeOf(row)));
  const levels = new Float64Array(rows.length + 1);
  rows.forEach((row, i) => (levels[i + 1] = levels[i] + changeOf(row)));
  const ends = pick(given.ds, rows);
  return { levels, steps: 1, rowOf: (row) => rowsBefore(ends, cutoffOf(row) + 1) };
}

/** The most outcomes that are open at once. */
function overlapOf(cutoffs: Float64Array, ds: Float64Array): number {
  return ds.reduce((most, end, i) => Math.max(most, rowsBefore(cutoffs, end) - i), 1);
}

/** One horizon's tracks: one for all models, unless they differ in their rows, scale or ranges. */
export function tracksOf(stage: Stage): DatedTrack[] {
  const { given, placement, predict, horizon } = stage;
  const { times, starts, atCutoff } = placement;
  // The first returns of a plain table have a cutoff before all that is known.
  const cutoffOf = (row: number): number =>
    given.cutoffs?.[row] ?? (starts[row] < 0 ? times[0] - 1 : times[starts[row]]);
  return heatsOf(stage).flatMap(({ rows: offered, scale, models }): DatedTrack[] => {
    // A volatility is forecast as the root of the expected variance, so its median is not in the table.
    const known = <Item>(items: Item[]): Item[] =>
      predict === 'volatility' ? items.toSpliced(items.length >> 1, 1) : items;
    const offeredLevels = levelsOfRanges(models[0]);
    const levels = offeredLevels && known(offeredLevels);
    const course = given.baselines.length > 0 ? undefined : courseOf(stage, scale, cutoffOf);
    // A range can be judged only once the baselines have seen a spread.
    const rows =
      course && levels ? offered.filter((row) => course.rowOf(row) >= firstReady(course)) : offered;
    if (rows.length === 0) return [];
    const forecastOf = (model: GivenModel): TrackForecast => {
      const bounds = (values: Float64Array): Float64Array =>
        predict === 'return'
          ? pick(values, rows).map((bound) => Math.max(bound, LOWEST_RETURN))
          : pick(values, rows);
      const value = pick(model.value, rows);
      return {
        model: model.name,
        value,
        quantiles: levels && known(quantilesOf(model)).map(bounds),
        pUp: predict === 'direction' ? value : new Float64Array(0),
      };
    };
    const [cutoffs, ds] = [Float64Array.from(rows, cutoffOf), pick(given.ds, rows)];
    const frame = {
      predict,
      scale,
      atCutoff: pick(atCutoff, rows).map((value) => (Number.isNaN(value) ? 1 : value)),
    };
    const baselines = course
      ? baselinesOn(
          course,
          rows.map((row) => course.rowOf(row)),
          frame,
          levels,
        )
      : given.baselines.map(forecastOf);
    return [
      {
        ...frame,
        series: given.name,
        horizon,
        y: pick(given.y, rows),
        forecasts: [...(given.models.length > 0 ? models.map(forecastOf) : []), ...baselines],
        overlap: overlapOf(cutoffs, ds),
        levels: levels && levels.join() !== LEVELS.join() ? levels : undefined,
        cutoffs,
        ds,
      },
    ];
  });
}
