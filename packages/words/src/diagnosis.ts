import type { Scale, SeriesDiagnosis } from '@tapecast/engine';
import { count, percent, plural, pValue } from './figures.ts';
import type { Passage } from './passage.ts';

/** More series than this get a line each. */
export const MOST_IN_FULL = 3;
const FEW_ROWS = 60;

const BASES: Record<Scale, string> = {
  log: 'The level is the log of the value, and returns are its changes from row to row.',
  sqrt: 'The level is the square root of the value, since logs do not suit it; changes are from row to row.',
  difference: 'The level is the value itself, since logs do not suit it; changes are from row to row.',
};

type Behaviour = SeriesDiagnosis['level'];

const tested = (name: string, { statistic, p }: { statistic: number; p: number }): string =>
  `${name} ${statistic.toFixed(2)} (${pValue(p)})`;

function stationarityFigures({ adf, kpss }: Behaviour['stationarity']): string {
  const p = kpss.p <= 0.01 ? 'p < 0.01' : kpss.p >= 0.1 ? 'p > 0.1' : pValue(kpss.p);
  return `${tested('ADF', adf)} at ${plural(adf.lags, 'lag')}; KPSS ${kpss.statistic.toFixed(2)} (${p}) at ${plural(kpss.lags, 'lag')}`;
}

const correlationFigures = ({ values, band, strongest, beyondBand }: Behaviour['acf']): string =>
  `${values[strongest].toFixed(3)} at lag ${strongest}, band ±${band[strongest].toFixed(3)}; ` +
  `${beyondBand} of ${plural(values.length - 1, 'lag')} outside their 95% band`;

/** One series in full: a row for each test, with its figures and what they mean. */
export function diagnosisInWords(diagnosis: SeriesDiagnosis): Passage {
  const { name, rows, spacing, first, last, scale, level, changes, ljungBox, arch, trend, season, missing } =
    diagnosis;
  const { acf, pacf } = diagnosis[diagnosis.moves];
  const entries: [label: string, figures: string, reading: { meaning: string }][] = [
    ['Level', stationarityFigures(level.stationarity), level.stationarity],
    [
      scale === 'log' ? 'Returns' : 'Changes',
      stationarityFigures(changes.stationarity),
      changes.stationarity,
    ],
    ['ACF', correlationFigures(acf), acf],
    ['PACF', correlationFigures(pacf), pacf],
    [
      'Memory',
      `${tested('Ljung-Box', ljungBox)} at ${plural(ljungBox.lags, 'lag')}; robust ${pValue(ljungBox.robustP)}`,
      ljungBox,
    ],
    ['Volatility', `${tested('ARCH', arch)} at ${plural(arch.lags, 'lag')}`, arch],
    ['Trend', tested('t', trend), trend],
    [
      'Season',
      season.verdict === 'untested'
        ? 'not tested'
        : `${tested('Kruskal-Wallis', season)}; strength ${season.strength.toFixed(2)}`,
      season,
    ],
    [
      'Missing',
      missing.missing === 0
        ? 'none'
        : `${plural(missing.missing, 'row')} in ${plural(missing.gaps.length, 'gap')}`,
      missing,
    ],
  ];
  const paragraphs = [BASES[scale]];
  if (diagnosis.moves === 'level')
    paragraphs.push(
      'It is like a series of returns already, so ACF, PACF, Memory and Volatility are of the level.',
    );
  if (rows < FEW_ROWS) paragraphs.push('With so few rows, every test is rough.');
  return {
    title: `${name}: ${plural(rows, `${spacing} row`)} from ${first} to ${last}`,
    rows: [
      ['Test', 'Figures', 'Meaning'],
      ...entries.map(([label, figures, { meaning }]) => [label, figures, meaning]),
    ],
    paragraphs,
  };
}

/** Many series, a row each. */
export function diagnosesInBrief(all: SeriesDiagnosis[]): Passage {
  const rows = all.map(({ name, scale, level, changes, ljungBox, arch, trend, season, missing }) => [
    name,
    scale === 'difference' ? '' : scale,
    level.stationarity.verdict,
    changes.stationarity.verdict,
    ljungBox.verdict === 'clear' ? percent(ljungBox.share) : ljungBox.verdict,
    arch.verdict,
    trend.verdict,
    season.verdict === 'untested' ? '-' : season.verdict,
    count(missing.missing),
  ]);
  const head = ['Series', '', 'Level', 'Changes', 'Memory', 'Volatility', 'Trend', 'Season', 'Missing'];
  const key =
    'Level and Changes join ADF and KPSS, on logs or roots where marked: a stationary series keeps coming back, and one that ' +
    "wanders does not; the tests can also disagree or be unclear. Memory is the share of a move's variance that " +
    'the last few explain. Missing counts rows. Among many series, about one test in twenty finds something by ' +
    'chance. --target NAME explains one series in full.';
  return { title: `${count(all.length)} series`, rows: [head, ...rows], paragraphs: [key] };
}
