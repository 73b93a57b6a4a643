import type { ErrorCode } from '../../numeric/error.ts';
import type { Finding } from '../../series/findings.ts';
import type { Scale } from '../../series/scale.ts';
import type { SeriesSummary } from '../../series/summary.ts';
import type { AdfResult } from '../../stats/diagnostics/adf.ts';
import type { ArchTestResult } from '../../stats/diagnostics/arch-test.ts';
import type { Correlogram } from '../../stats/diagnostics/correlogram.ts';
import type { KpssResult } from '../../stats/diagnostics/kpss.ts';
import type { LjungBoxResult } from '../../stats/diagnostics/ljung-box.ts';
import type { MissingValues } from '../../stats/diagnostics/missing-values.ts';
import type { Seasonality } from '../../stats/diagnostics/seasonality.ts';
import type { TrendTestResult } from '../../stats/diagnostics/trend-test.ts';

/** A verdict, and one sentence on what it means for this series. */
export interface Interpretation<Verdict extends string> {
  verdict: Verdict;
  meaning: string;
}

/** ADF and KPSS `disagree` if both reject, and leave it `unclear` if neither does. */
export interface Stationarity extends Interpretation<'stationary' | 'wanders' | 'disagree' | 'unclear'> {
  adf: AdfResult;
  kpss: KpssResult;
}

export interface Correlations extends Correlogram<number[]> {
  /** The lag of the largest value, and how many lags pass the band. */
  strongest: number;
  beyondBand: number;
  meaning: string;
}

/** Of the level, or of its changes. */
export interface Behaviour {
  stationarity: Stationarity;
  acf: Correlations;
  pacf: Correlations;
}

/** Autocorrelation, by Ljung-Box. It is `doubtful` if the plain test finds it and the robust test does not. */
export interface Memory extends LjungBoxResult, Interpretation<'none' | 'doubtful' | 'tiny' | 'clear'> {
  /** The p-value that is robust to volatility clustering. */
  robustP: number;
  /** Adjusted R² of an autoregression on those lags. */
  share: number;
}

export interface Trend extends TrendTestResult, Interpretation<'none' | 'rises' | 'falls'> {
  /** The slope as a share of the value on the log scale, and else in the series' units, for each `per`. */
  rate: number;
  per: 'year' | 'day';
}

/** It is `tiny` if significant but not material. */
export interface Season extends Seasonality, Interpretation<'none' | 'tiny' | 'clear'> {
  /** Of the phases in `profile`, such as July or 14:00. */
  labels: string[];
}

export interface SeriesDiagnosis extends Pick<SeriesSummary, 'name' | 'rows' | 'first' | 'last' | 'spacing'> {
  /** With `log`, the level is the log of the value and the changes are log returns. */
  scale: Scale;
  level: Behaviour;
  changes: Behaviour;
  /** What Ljung-Box and the ARCH test were run on: the level only if it is like a series of returns already. */
  moves: 'changes' | 'level';
  ljungBox: Memory;
  arch: ArchTestResult & Interpretation<'steady' | 'clusters'>;
  trend: Trend;
  season: Season | Interpretation<'untested'>;
  missing: MissingValues & { meaning: string };
}

export interface Diagnosis {
  series: SeriesDiagnosis[];
  failed: { series: string; code: ErrorCode; message: string }[];
  /** What was left out of the data, and what looks wrong in it. */
  findings: Finding[];
}
