import { barColumns, isIntraday, startOfDay, TapecastError, type Series } from '@tapecast/engine';

/** A series as it was found: in any order, with gaps and repeats. */
export interface RawSeries extends Partial<Record<(typeof barColumns)[number], ArrayLike<number>>> {
  name: string;
  clocks: ArrayLike<number>;
  offsets: ArrayLike<number>;
  values: ArrayLike<number>;
  /** The close before adjustment, where `values` is the adjusted one. */
  close?: ArrayLike<number>;
}

/** Sorts the rows, drops those without a value and exact repeats, and scales the bars to an adjusted close. */
export function tidySeries(raw: RawSeries, placeOf: (row: number) => string): Series {
  const { name, clocks, offsets, values, close } = raw;
  // A daily bar keeps its own calendar day, whatever its time and offset.
  const times = isIntraday(Float64Array.from(clocks).sort())
    ? Float64Array.from(clocks, (clock, row) => clock - offsets[row])
    : Float64Array.from(clocks, startOfDay);
  const rows = Array.from(times.keys())
    .filter((row) => Number.isFinite(values[row]))
    .sort((a, b) => times[a] - times[b])
    .filter((row, i, sorted) => {
      if (i === 0 || times[row] !== times[sorted[i - 1]]) return true;
      if (values[row] === values[sorted[i - 1]]) return false;
      throw new TapecastError(
        'bad-input',
        `${placeOf(row)}: ${name} has another value for this date at ${placeOf(sorted[i - 1])}.`,
      );
    });
  if (rows.length === 0) throw new TapecastError('bad-input', `${placeOf(0)}: ${name} has no values.`);
  const series: Series = {
    name,
    times: Float64Array.from(rows, (row) => times[row]),
    values: Float64Array.from(rows, (row) => values[row]),
  };
  for (const field of barColumns) {
    const column = raw[field];
    if (column)
      series[field] = Float64Array.from(
        rows,
        (row) => column[row] * (close && field !== 'volume' ? values[row] / close[row] : 1),
      );
  }
  return series;
}
