import { badInput } from '../../numeric/error.ts';
import { centred, mean } from '../../numeric/statistics/mean.ts';
import { magnitude, varies } from '../../numeric/statistics/varies.ts';
import { DAY } from '../../series/dates.ts';
import { onGrid } from '../../series/grid.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';
import { describeSpacing } from '../../series/spacing.ts';
import { summariseSeries } from '../../series/summary.ts';
import { adf } from '../../stats/diagnostics/adf.ts';
import { archTest } from '../../stats/diagnostics/arch-test.ts';
import { acf, defaultLags, pacf } from '../../stats/diagnostics/correlogram.ts';
import { kpss } from '../../stats/diagnostics/kpss.ts';
import { ljungBox } from '../../stats/diagnostics/ljung-box.ts';
import { missingValues } from '../../stats/diagnostics/missing-values.ts';
import { candidatePeriod } from '../../stats/diagnostics/period.ts';
import { assertRows } from '../../stats/diagnostics/sample.ts';
import { measureSeason } from '../../stats/diagnostics/seasonality.ts';
import { trendTest } from '../../stats/diagnostics/trend-test.ts';
import type { Behaviour, Memory, SeriesDiagnosis, Trend } from './diagnosis.ts';
import {
  changeNoun,
  readArch,
  readCorrelations,
  readMemory,
  readMissing,
  readSeason,
  readStationarity,
  readTrend,
} from './interpretations.ts';
import { latestByPhase, phaseName } from './phase-name.ts';
import type { TestSettings } from './settings.ts';
import { testedSeries, type TestedSeries } from './tested-series.ts';

const FEWEST_ROWS = 20;
/** The default correlogram reaches two seasons back, up to this. */
const MOST_SEASONAL_LAGS = 400;

/** A change of a root r is 2r times as large in the series' units. Other scales need no such factor. */
const unitOf = ({ levels, scale }: TestedSeries): number => (scale === 'sqrt' ? 2 * mean(levels) : 1);

function behaviourOf(
  values: Float64Array,
  noun: string,
  { terms, testLags: lags }: TestSettings,
  acfLags: number,
): Behaviour {
  return {
    stationarity: readStationarity(adf(values, { terms, lags }), kpss(values, { terms, lags }), noun),
    acf: readCorrelations(acf(values, { lags: acfLags }), noun, 'acf'),
    pacf: readCorrelations(pacf(values, { lags: acfLags }), noun, 'pacf'),
  };
}

/** With a lag-1 autocorrelation below 0.5, differencing adds variance and induces spurious autocorrelation. */
const isLikeReturns = ({ stationarity: { verdict }, acf }: Behaviour): boolean =>
  (verdict === 'stationary' || verdict === 'disagree') && acf.values[1] < 0.5;

function memoryOf(moves: Float64Array, partials: number[], noun: string, lags: number | undefined): Memory {
  const plain = ljungBox(moves, { lags });
  const unexplained = partials
    .slice(1, plain.lags + 1)
    .reduce((share, partial) => share * (1 - partial * partial), 1);
  const share = Math.max(1 - (unexplained * moves.length) / (moves.length - plain.lags), 0);
  return readMemory({ ...plain, robustP: ljungBox(moves, { lags, robust: true }).p, share }, noun);
}

/** `adjusted` is the level, seasonally adjusted if the season is clear. */
function seasonOf(
  tested: TestedSeries,
  period: number,
): { season: SeriesDiagnosis['season']; adjusted: Float64Array } {
  const { times, levels, scale, spacing } = tested;
  const untested = (meaning: string): ReturnType<typeof seasonOf> => ({
    season: { verdict: 'untested', meaning },
    adjusted: levels,
  });
  if (period < 2)
    return untested(
      `No season is looked for in these ${describeSpacing(spacing)} rows unless \`period\` names one.`,
    );
  if (levels.length <= 2 * period)
    return untested(`A season of ${period} rows cannot be tested on ${2 * period} rows or fewer.`);
  const { values, places } = onGrid(times, levels, spacing, period);
  const { found, season } = measureSeason(values, period);
  const latest = latestByPhase(times, places, period);
  const labels = Array.from(latest, (time, phase) => phaseName(time, phase, spacing, period));
  return {
    season: readSeason({ ...found, labels }, scale, unitOf(tested)),
    adjusted: found.seasonal ? levels.map((level, row) => level - season[places[row]]) : levels,
  };
}

function trendOf(tested: TestedSeries, adjusted: Float64Array): Trend {
  const { times, scale, spacing } = tested;
  const found = trendTest(adjusted);
  const days = (times[times.length - 1] - times[0]) / DAY;
  // A few weeks' move would be absurd as a yearly rate.
  const per = days < 365 && spacing.rowsPerYear > 100 ? 'day' : 'year';
  const rise = (found.slope * (times.length - 1)) / (per === 'day' ? days : days / 365.25);
  return readTrend(
    { ...found, rate: scale === 'log' ? Math.expm1(rise) : rise * unitOf(tested), per },
    scale,
  );
}

/** Every test on one series, each with its interpretation. */
export function diagnoseSeries(series: Series, settings: TestSettings): SeriesDiagnosis {
  assertRows(series.values.length, 'A diagnosis', FEWEST_ROWS);
  const tested = testedSeries(series);
  const { values, levels, scale } = tested;
  if (!varies(values)) throw badInput(`Every value is ${values[0]}, so there is nothing to test.`);
  const changes = rowChanges(levels).subarray(1);
  if (!varies(rowChanges(values), magnitude(values)) || !varies(changes, magnitude(levels)))
    throw badInput('It moves at the same rate in every row, so there is nothing to test.');

  const period = settings.period ?? candidatePeriod(series, tested.spacing);
  const acfLags =
    settings.acfLags ??
    Math.min(
      Math.max(defaultLags(changes.length), Math.min(2 * period, MOST_SEASONAL_LAGS)),
      (changes.length >> 1) - 1,
    );
  const level = behaviourOf(levels, 'value', settings, acfLags);
  const ofChanges = behaviourOf(changes, changeNoun(scale), { ...settings, terms: 'constant' }, acfLags);
  const [moves, moved, { pacf: partials }, noun] = isLikeReturns(level)
    ? (['level', levels, level, 'value'] as const)
    : (['changes', changes, ofChanges, changeNoun(scale)] as const);
  const { season, adjusted } = seasonOf(tested, period);
  const { name, rows, first, last, spacing } = summariseSeries(series);
  return {
    ...{ name, rows, first, last, spacing, scale, level, changes: ofChanges, moves },
    ljungBox: memoryOf(moved, partials.values, noun, settings.acfLags),
    arch: readArch(archTest(centred(moved), { lags: settings.acfLags }), season.verdict === 'clear'),
    trend: trendOf(tested, adjusted),
    season,
    missing: readMissing(missingValues(series)),
  };
}
