import { meanSoFar, trailingMean } from '../../features/trailing.ts';
import { varianceOf } from '../../features/variance.ts';
import { rolling } from '../../kernels/rolling.ts';
import { changeBetween, type Scale } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';
import { LARGEST_MOVE, logVolumes, trailingMedian } from './signs.ts';

// A company reports about every 63 trading days, and its price then opens far from the last close, on heavy volume.
// So past reports tell when the next is due, with no calendar.

const QUARTER = 63;
/** How many days a report may come early or late. */
const LEEWAY = 5;

/** A longer horizon holds a report whenever it starts, and its window a quarter back would reach past the cutoff. */
export const LONGEST_HORIZON = QUARTER - LEEWAY;

/** How much each row looks like a report. Without an open or a volume, that is how large its move was. */
export function eventsOf(series: Series, scale: Scale): Float64Array {
  const { values, open } = series;
  const { changes, current } = varianceOf(series, scale);
  const volumes = logVolumes(series);
  const usual = trailingMedian(volumes, 10);
  const events = new Float64Array(values.length);
  for (let row = 1; row < events.length; row++) {
    const gap = open ? changeBetween(values[row - 1], open[row], scale) : NaN;
    const surge = Math.max(0, Math.min(volumes[row] - usual[row - 1], 1.5));
    const isTraded = !Number.isNaN(gap + surge);
    const size = Math.min(
      Math.abs(isTraded ? gap : changes[row]) / Math.sqrt(current[row - 1]),
      LARGEST_MOVE,
    );
    events[row] = (isTraded ? size * surge : Math.max(size - 1, 0) ** 2 / 2) || 0;
  }
  return events;
}

/** For each row, the mean of the values that lie the `lags` back, of those that there are. */
function meanAtLags(values: Float64Array, lags: number[]): Float64Array {
  const means = new Float64Array(values.length);
  for (const lag of lags) for (let row = lag; row < means.length; row++) means[row] += values[row - lag];
  for (let row = 0, count = 0; row < means.length; row++) {
    if (count < lags.length && lags[count] === row) count++;
    means[row] /= count;
  }
  return means;
}

const quarters = (counts: number[]): number[] => counts.map((count) => count * QUARTER);

/** How much more an event is like the rows whole quarters before it than like those in between. */
export function quarterlyRhythm(events: Float64Array): number {
  const smoothed = trailingMean(events, 5);
  const [onBeat, offBeat] = [0, 30].map((shift) => {
    const before = meanAtLags(
      smoothed,
      quarters([1, 2, 3, 4]).map((lag) => lag - 2 - shift),
    );
    let sum = 0;
    for (let row = 4 * QUARTER; row < events.length; row++) sum += events[row] * before[row];
    return sum;
  });
  return onBeat / offBeat;
}

/** For each horizon: how eventful its window was some quarters ago, in units of the usual. */
export function reportsDue(events: Float64Array): (horizon: number) => Record<string, Float64Array> {
  const usual = meanSoFar(events);
  const largest = rolling(events, { window: 30, stats: ['max'] }).max;
  const rare = rolling(events, { window: 252, stats: ['quantile'], quantile: 0.985 }).quantile;
  return (horizon) => {
    const inWindow = trailingMean(events, horizon);
    const at = (smoothed: Float64Array, reach: number, counts: number[]): Float64Array =>
      meanAtLags(
        smoothed,
        quarters(counts).map((lag) => lag - horizon - reach),
      );
    const near = trailingMean(trailingMean(inWindow, 2), 2);
    const columns = {
      reportsThisYear: at(near, 1, [1, 2, 3]),
      reportsYearsAgo: at(near, 1, [4, 8]),
      reportPending: at(
        trailingMean(inWindow, 2 * LEEWAY + 1),
        LEEWAY,
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
      ),
    };
    for (let row = 0; row < events.length; row++)
      columns.reportPending[row] *= 1 - Math.min(largest[row] / rare[row], 1);
    for (const column of Object.values(columns))
      for (let row = 0; row < column.length; row++) column[row] = Math.log1p(column[row] / usual[row]);
    return columns;
  };
}
