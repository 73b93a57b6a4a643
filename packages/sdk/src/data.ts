import { barColumns, TapecastError, type Data, type Series } from '@tapecast/engine';

function isSeries(value: unknown): boolean {
  const series: Partial<Series> = { ...(value as object) };
  const { name, times, values } = series;
  if (typeof name !== 'string' || !(times instanceof Float64Array) || !(values instanceof Float64Array))
    return false;
  if (
    [values, ...barColumns.map((column) => series[column] ?? values)].some(
      ({ length }) => length !== times.length,
    )
  )
    return false;
  for (let row = 0; row < times.length; row++) {
    if (!Number.isFinite(times[row] + values[row]) || times[row] <= times[row - 1]) return false;
  }
  return times.length > 0;
}

export function assertData(data: unknown): asserts data is Data {
  const series = typeof data === 'object' && data !== null && 'series' in data ? data.series : undefined;
  if (Array.isArray(series) && series.length > 0 && series.every(isSeries)) return;
  throw new TapecastError(
    'bad-input',
    'The data must be what `await read(…)` returned, which also takes arrays and records in memory.',
  );
}
