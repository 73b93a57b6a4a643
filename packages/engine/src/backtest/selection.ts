import { TapecastError } from '../error.ts';
import type { Settings } from '../options/settings.ts';
import { DAY, parseIsoDate, type Stamp } from '../series/dates.ts';
import { rowsBefore, sliceSeries, type Series } from '../series/series.ts';

/** Series, and the one among them that is forecast unless another is named. */
export interface Data {
  series: Series[];
  defaultTarget?: string;
}

/** For a date that the settings' schema has accepted. */
export function timeOf(date: string): number {
  const { clock, offset } = parseIsoDate(date) as Stamp;
  return clock - offset;
}

function choices(series: Series[]): string {
  const names = series.map(({ name }) => name);
  return names.length > 50
    ? `${names.slice(0, 50).join(', ')} and ${names.length - 50} more`
    : names.join(', ');
}

/** Picks the target and its inputs, and cuts away the rows that the settings put out of view. */
export function selectSeries(
  { series, defaultTarget }: Data,
  settings: Settings,
): { target: Series; inputs: Series[] } {
  const { target: targetName = defaultTarget, inputs: only, exclude, lags, asOf, trainFrom } = settings;
  const byName = new Map(series.map((one) => [one.name, one]));
  const named = (flag: string, name: string): Series => {
    const found = byName.get(name);
    if (found) return found;
    throw new TapecastError(
      'bad-option',
      `${flag}: there is no series "${name}". The choices are: ${choices(series)}.`,
    );
  };
  if (targetName === undefined) {
    throw new TapecastError(
      'bad-option',
      `The first file has several series. Choose one with --target: ${choices(series)}.`,
    );
  }
  const target = named('--target', targetName);
  const wanted = new Set(only?.map((name) => named('--inputs', name)) ?? series);
  for (const name of exclude) wanted.delete(named('--exclude', name));
  for (const name of Object.keys(lags)) named('--lag', name);

  // A date without a time takes in its whole day.
  const until = asOf === undefined ? Infinity : timeOf(asOf) + (asOf.includes(':') ? 1 : DAY);
  const since = trainFrom === undefined ? -Infinity : timeOf(trainFrom);
  const between = (one: Series, start: number): Series =>
    sliceSeries(one, rowsBefore(one.times, start), rowsBefore(one.times, until));
  return {
    target: between(target, since),
    inputs: series.filter((one) => one !== target && wanted.has(one)).map((one) => between(one, -Infinity)),
  };
}
