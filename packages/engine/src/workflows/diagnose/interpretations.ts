import { maxBy, minBy } from '../../numeric/min-by.ts';
import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import type { Scale } from '../../series/scale.ts';
import type { AdfResult } from '../../stats/diagnostics/adf.ts';
import type { ArchTestResult } from '../../stats/diagnostics/arch-test.ts';
import type { Correlogram } from '../../stats/diagnostics/correlogram.ts';
import type { KpssResult } from '../../stats/diagnostics/kpss.ts';
import type { MissingValues } from '../../stats/diagnostics/missing-values.ts';
import { SEASON_SIGNIFICANCE } from '../../stats/diagnostics/period.ts';
import type { Correlations, Memory, Season, SeriesDiagnosis, Stationarity, Trend } from './diagnosis.ts';

const SIGNIFICANCE = 0.05;
/** A pattern that explains less than this share of the variance is called tiny. */
const TINY_SHARE = 0.02;

type Uninterpreted<Result> = Omit<Result, 'verdict' | 'meaning'>;

const figure = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
const percent = (share: number): string => `${figure(100 * share)}%`;
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

export const changeNoun = (scale: Scale): string => (scale === 'log' ? 'return' : 'change');

export function readStationarity(adf: AdfResult, kpss: KpssResult, noun: string): Stationarity {
  const subject = noun === 'value' ? 'the level' : `the ${noun}s`;
  const reversion = `pull back to ${adf.terms === 'trend' ? 'a straight line' : 'a fixed average'}`;
  const meanings = {
    stationary: `Both tests find ${subject} stationary: there is a ${reversion}.`,
    wanders: `Both tests find ${subject} wandering: there is no clear ${reversion}.`,
    disagree: `The tests disagree on ${subject}: ADF finds a ${reversion}, but KPSS finds long spells away from it, as with ${adf.terms === 'trend' ? '' : 'a trend, '}slow swings or a lasting shift.`,
    unclear: `Neither test is decisive on ${subject}: these rows cannot tell whether there is a ${reversion}.`,
  };
  const [adfRejects, kpssRejects] = [adf.p < SIGNIFICANCE, kpss.p < SIGNIFICANCE];
  const verdict = adfRejects
    ? kpssRejects
      ? 'disagree'
      : 'stationary'
    : kpssRejects
      ? 'wanders'
      : 'unclear';
  return { adf, kpss, verdict, meaning: meanings[verdict] };
}

export function readCorrelations(
  { values, band }: Correlogram,
  noun: string,
  kind: 'acf' | 'pacf',
): Correlations {
  const lags = Array.from({ length: values.length - 1 }, (_, i) => i + 1);
  const strongest = maxBy(lags, (lag) => Math.abs(values[lag]));
  const beyondBand = lags.filter((lag) => Math.abs(values[lag]) > band[lag]).length;
  const value = values[strongest];
  // The largest of many lags exceeds its own band by chance, so the band gets a Bonferroni correction.
  const bonferroni =
    normalQuantile(1 - SIGNIFICANCE / 2 / lags.length) / normalQuantile(1 - SIGNIFICANCE / 2);
  const size = value * value < TINY_SHARE ? 'tiny' : Math.abs(value) < 0.5 ? 'moderate' : 'strong';
  const meaning =
    `The strongest ${kind === 'pacf' ? 'direct ' : ''}link, between ${noun}s ${counted(strongest, 'row')} apart,` +
    (Math.abs(value) <= bonferroni * band[strongest]
      ? ` is no more than chance gives among ${counted(lags.length, 'lag')}.`
      : size === 'tiny'
        ? ` is tiny: it explains ${percent(value * value)} of the variance.`
        : ` is ${size}: the two tend to ${value > 0 ? 'go together' : 'go opposite ways'}.`);
  return { values: [...values], band: [...band], strongest, beyondBand, meaning };
}

export function readMemory(memory: Uninterpreted<Memory>, noun: string): Memory {
  const { p, robustP, share, lags } = memory;
  const past = lags === 1 ? `the last ${noun} says` : `the last ${lags} ${noun}s say`;
  const meanings = {
    none: `There is no sign that ${past} anything about the next one.`,
    doubtful: `The ${noun}s seem to depend on earlier ones, but large moves and their clustering could explain that, so do not count on it.`,
    tiny: `In these rows ${past} something about the next one, but very little: ${percent(share)} of its variance.`,
    clear: `In these rows ${past} something about the next one: ${percent(share)} of its variance, which a backtest should confirm.`,
  };
  const verdict =
    p >= SIGNIFICANCE ? 'none' : robustP >= SIGNIFICANCE ? 'doubtful' : share < TINY_SHARE ? 'tiny' : 'clear';
  return { ...memory, verdict, meaning: meanings[verdict] };
}

export function readArch(arch: ArchTestResult, seasonal: boolean): SeriesDiagnosis['arch'] {
  if (arch.p >= SIGNIFICANCE)
    return { ...arch, verdict: 'steady', meaning: 'There is no sign that large moves come in clusters.' };
  const sequel = seasonal
    ? 'though the season alone may account for that'
    : arch.share < TINY_SHARE
      ? 'though by this test only slightly'
      : 'so the range of a forecast should widen and narrow with recent volatility';
  return { ...arch, verdict: 'clusters', meaning: `Large moves come in clusters, ${sequel}.` };
}

export function readTrend(trend: Uninterpreted<Trend>, scale: Scale): Trend {
  const { p, slope, form, rate, per } = trend;
  const amount = `${(scale === 'log' ? percent : figure)(Math.abs(rate))} a ${per}`;
  const moved = rate === 0 ? 'It neither rose nor fell' : `It ${slope < 0 ? 'fell' : 'rose'} by ${amount}`;
  if (p >= SIGNIFICANCE) {
    const meaning = `${moved} on average${rate === 0 ? '' : ', but its ups and downs could add up to that by chance'}, so no trend is shown.`;
    return { ...trend, verdict: 'none', meaning };
  }
  const meaning =
    form === 'line'
      ? `${moved}, along a line that it kept coming back to.`
      : `${moved} on average, which is more than chance, though it need not come back to that path.`;
  return { ...trend, verdict: slope < 0 ? 'falls' : 'rises', meaning };
}

/** `unit` turns the profile into the series' units, unless it is in logs. */
export function readSeason(season: Uninterpreted<Season>, scale: Scale, unit = 1): Season {
  const { period, p, seasonal, profile, labels } = season;
  const cycle = `every ${period.toLocaleString('en-US')} rows`;
  const [high, low] = [maxBy, minBy].map((extreme) =>
    extreme([...profile.keys()], (phase) => profile[phase]),
  );
  const by = (phase: number): string =>
    scale === 'log' ? percent(Math.abs(Math.expm1(profile[phase]))) : figure(Math.abs(unit * profile[phase]));
  const meanings = {
    none: `There is no clear sign of a pattern that repeats ${cycle}.`,
    tiny: `A pattern repeats ${cycle}, but it is small beside the other moves.`,
    clear: `A pattern repeats ${cycle}, from ${by(high)} above the trend (${labels[high]}) to ${by(low)} below it (${labels[low]}).`,
  };
  const verdict = p >= SEASON_SIGNIFICANCE ? 'none' : seasonal ? 'clear' : 'tiny';
  return { ...season, verdict, meaning: meanings[verdict] };
}

export function readMissing(found: MissingValues): SeriesDiagnosis['missing'] {
  const { missing, share, gaps, holidays, possibleHolidays } = found;
  const closed = [
    ...(holidays > 0 ? [`${counted(holidays, 'day')} when the market was closed`] : []),
    ...(possibleHolidays > 0 ? [`${counted(possibleHolidays, 'day')} that may have been holidays`] : []),
  ];
  const apart = closed.length > 0 ? `, apart from ${closed.join(' and ')}` : '';
  if (missing === 0) return { ...found, meaning: `Every expected row is there${apart}.` };
  const { after, before } = maxBy(gaps, (gap) => gap.missing);
  const meaning =
    `It lacks ${percent(share)} of the expected rows${apart}; the ${gaps.length > 1 ? 'first of the longest gaps' : 'gap'} is between ` +
    `${after} and ${before}, and a move across a gap counts as one row's.`;
  return { ...found, meaning };
}
