import { badOption } from '../../numeric/error.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { parseIsoPeriod, startOfDay } from '../../series/dates.ts';
import type { Finding } from '../../series/findings.ts';
import { before } from '../../series/revisions.ts';
import { sliceSeries, type Series } from '../../series/series.ts';
import { isIntraday } from '../../series/spacing.ts';
import type { Settings } from '../settings/settings.ts';

/** Series, and the one among them that is forecast unless another is named. */
export interface Data {
  series: Series[];
  defaultTarget?: string;
  /** What the reader left out. */
  findings?: Finding[];
  /** The one that the reader was given. */
  encoding?: string;
}

export type DataSettings = Pick<Settings, 'target' | 'inputs' | 'exclude' | 'lags' | 'asOf' | 'trainFrom'> &
  Partial<Pick<Settings, 'kind' | 'from'>>;

/** For a date that the settings' schema has accepted. */
export const periodOf = (date: string): [start: number, end: number] =>
  parseIsoPeriod(date) as [number, number];

/** What the reader said of the files and of these series. */
export function findingsAbout({ findings = [] }: Data, inUse: Series[]): Finding[] {
  const names = new Set(inUse.map(({ name }) => name));
  return findings.filter(({ series }) => series === undefined || names.has(series));
}

/** Their names, for a message. */
export function choices(series: { name: string }[], most = 50): string {
  const names = series
    .slice(0, most)
    .map(({ name }) => name)
    .join(', ');
  return series.length > most ? `${names} and ${series.length - most} more` : names;
}

/** Finds a series that an option names. */
export function seriesNamed(series: Series[]): (key: string, name: string) => Series {
  const byName = new Map(series.map((one) => [one.name, one]));
  return (key, name) => {
    const found = byName.get(name.normalize());
    if (found) return found;
    throw badOption(`\`${key}\`: there is no series "${name}". The choices are: ${choices(series)}.`);
  };
}

/** Picks the target and its inputs, and cuts away the rows that the settings put out of view. */
export function selectSeries(
  { series, defaultTarget }: Data,
  settings: DataSettings,
): { target: Series; inputs: Series[] } {
  const { target: targetName = defaultTarget, inputs: only, exclude, lags, asOf, trainFrom } = settings;
  const named = seriesNamed(series);
  if (targetName === undefined) {
    throw badOption(
      `The first file has several series. Choose one with \`target\`: ${choices(series)}. Or forecast them all with \`each\`.`,
    );
  }
  const target = named('target', targetName);
  const wanted = new Set(only?.map((name) => named('inputs', name)) ?? series);
  for (const name of exclude) wanted.delete(named('exclude', name));
  for (const name of Object.keys(lags)) {
    if (named('lags', name) === target)
      throw badOption(`\`lags\`: ${name} is the target, and only inputs have a lag.`);
  }

  const until = asOf === undefined ? Infinity : periodOf(asOf)[1];
  // In the middle of a day, that day's own row is still to come.
  const inView = (one: Series): Series => before(one, isIntraday(one.times) ? until : startOfDay(until));
  const cut = inView(target);
  const start = trainFrom === undefined ? 0 : rowsBefore(cut.times, periodOf(trainFrom)[0]);
  return {
    target: sliceSeries(cut, start, Infinity),
    inputs: series.filter((one) => one !== target && wanted.has(one)).map(inView),
  };
}
