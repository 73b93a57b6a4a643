import { TapecastError, type Data } from '@tapecast/engine';

export function assertData(data: unknown): asserts data is Data {
  const series = typeof data === 'object' && data !== null && 'series' in data ? data.series : undefined;
  const isSeries = (one: unknown): boolean =>
    typeof one === 'object' && one !== null && 'times' in one && one.times instanceof Float64Array;
  if (Array.isArray(series) && series.length > 0 && series.every(isSeries)) return;
  throw new TapecastError(
    'bad-input',
    'The data must be what `await read(…)` returned, with at least one series.',
  );
}
