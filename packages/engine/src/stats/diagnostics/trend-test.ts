import { studentCdf } from '../../numeric/statistics/distributions.ts';
import { centred, mean } from '../../numeric/statistics/mean.ts';
import { rowChanges } from '../../series/scale.ts';
import { adf } from './adf.ts';
import { detrended } from './detrended.ts';
import { kpss } from './kpss.ts';
import { automaticLags, longRunVariance } from './long-run-variance.ts';
import { sampleOf, type Values } from './sample.ts';

export interface TrendTestResult {
  /** `line` if the values are trend-stationary; `drift` if they may have a unit root. */
  form: 'line' | 'drift';
  /** Per row. */
  slope: number;
  /** The slope's standard error. */
  error: number;
  statistic: number;
  /** Small if the slope is more than chance. */
  p: number;
}

/** Strict, since a line that is fitted to a random walk nearly always looks significant. */
const UNIT_ROOT_SIGNIFICANCE = 0.01;

type Slope = Pick<TrendTestResult, 'form' | 'slope' | 'error'>;

/** The mean change, with its Newey-West standard error. */
function driftOf(sample: Float64Array): Slope {
  const changes = rowChanges(sample).subarray(1);
  const residuals = centred(changes);
  // A long window on few rows takes the variance towards 0.
  const lags = Math.min(automaticLags(residuals), Math.floor(Math.sqrt(changes.length)));
  const error = Math.sqrt(longRunVariance(residuals, lags) / changes.length);
  return { form: 'drift', slope: mean(changes), error };
}

/** The least-squares line, if ADF and KPSS both find trend stationarity. ADF gives the long-run variance. */
function lineOf(sample: Float64Array): Slope | undefined {
  const rows = sample.length;
  const maxLags = Math.floor(Math.cbrt(rows));
  const { p, coefficient, deviation } = adf(sample, { terms: 'trend', criterion: 'bic', maxLags });
  if (p >= UNIT_ROOT_SIGNIFICANCE || kpss(sample, { terms: 'trend' }).p <= UNIT_ROOT_SIGNIFICANCE)
    return undefined;
  const error = (deviation / -coefficient) * Math.sqrt(12 / rows ** 3);
  return { form: 'line', slope: detrended(sample).slope, error };
}

/** Whether the values rise or fall by more than chance, be they stationary or a random walk. */
export function trendTest(values: Values): TrendTestResult {
  const { sample, unit } = sampleOf(values, 'The trend test', 12, { refuseLine: true });
  const { form, slope, error } = lineOf(sample) ?? driftOf(sample);
  const statistic = slope / error;
  const p = 2 * studentCdf(-Math.abs(statistic), sample.length - 2);
  return { form, slope: slope * unit, error: error * unit, statistic, p };
}
