export {
  BASELINES,
  DEFAULT_MODEL,
  describeModels,
  fourierTrend,
  lstm,
  network,
  rolling,
  simdLevel,
  TapecastError,
} from '@tapecast/engine';
export type {
  BacktestResult,
  Data,
  ErrorCode,
  Failure,
  Finding,
  FitSummary,
  Forecast,
  ForecastResult,
  FourierTrendOptions,
  Horizon,
  InputUse,
  Judgement,
  Lag,
  Leak,
  LstmOptions,
  ModelSpec,
  Network,
  NetworkOptions,
  Predict,
  Predictions,
  Revisions,
  RollingOptions,
  RollingStat,
  Score,
  Series,
  SeriesSummary,
  Span,
  Track,
  TrackForecast,
  Verdict,
  Windows,
} from '@tapecast/engine';
export { read, readConfig, type ReadOptions, type Source } from '@tapecast/io';
export { backtest, forecast } from './forecast.ts';
export { inspect, type Inspection } from './inspect.ts';
export { describeOptions, type OptionFlag, type Options, type Progress } from './options.ts';
export { version } from './run-record.ts';
