import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { sliceSeries, type Series } from './series.ts';

/** A series as it stood from one vintage's date until the next. */
export interface Vintage {
  /** -Infinity for a series without vintages. */
  from: number;
  until: number;
  /** Call it before advancing to the next vintage, which reuses the buffer. */
  series(): Series;
}

/** Each vintage in turn; for a series without vintages, the series itself. */
export function* vintagesOf(series: Series): Generator<Vintage> {
  const { revisions, ...latest } = series;
  if (!revisions) {
    yield { from: -Infinity, until: Infinity, series: () => series };
    return;
  }
  const { known, times, values } = revisions;
  const current = new Float64Array(latest.times.length).fill(NaN);
  const snapshot = (): Series => ({
    ...latest,
    times: latest.times.filter((_, row) => !Number.isNaN(current[row])),
    values: current.filter((value) => !Number.isNaN(value)),
  });
  for (let next = 0; next < known.length;) {
    const from = known[next];
    for (; known[next] === from; next++) current[rowsBefore(latest.times, times[next])] = values[next];
    yield { from, until: known.at(next) ?? Infinity, series: snapshot };
  }
}

/** The series without the rows and vintages that came at or after `time`. The first vintage always stays. */
export function before(series: Series, time: number): Series {
  const cut = sliceSeries(series, 0, rowsBefore(series.times, time));
  if (!series.revisions || time === Infinity) return cut;
  const all = series.revisions;
  const kept = (values: Float64Array): Float64Array =>
    values.filter((_, i) => all.times[i] < time && (all.known[i] < time || all.known[i] === all.known[0]));
  const revisions = { known: kept(all.known), times: kept(all.times), values: kept(all.values) };
  const last = [...vintagesOf({ ...cut, revisions })].at(-1);
  return { ...(last?.series() ?? sliceSeries(cut, 0, 0)), revisions };
}
