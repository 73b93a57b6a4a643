export { auditPredictions } from './audit/audit-predictions.ts';
export { dateOn, type Clock } from './audit/clock.ts';
export { cutTimes } from './audit/cuts.ts';
export type { GivenPredictions, GivenSeries } from './audit/given.ts';
export { LeakFinder } from './audit/leak-finder.ts';
export * from './audit/result.ts';
export type { ScriptOutput } from './audit/script-output.ts';
export { concludeBacktest } from './backtest/conclude.ts';
export type { Leak } from './backtest/hindsight.ts';
export type { InputUse } from './backtest/inputs.ts';
export type { Horizon } from './backtest/horizons.ts';
export { chainsOf, following } from './backtest/chains.ts';
export type { Importance } from './backtest/importance.ts';
export type { Dataset } from './backtest/dataset.ts';
export { isTwin, type Fit, type Job } from './backtest/job.ts';
export { datasetsOf, runTask, type JobResult, type ResultOf, type Task } from './backtest/task.ts';
export { checkedDataset, checkedResult, checkedTask } from './backtest/task-schema.ts';
export { jobsOf, planBacktest, planOn, type Failure, type Plan } from './backtest/plan.ts';
export { askedModels } from './backtest/planned-models.ts';
export type * from './backtest/result.ts';
export { periodOf, type Data } from './backtest/selection.ts';
export {
  BASELINES,
  catalogueWith,
  DEFAULT_MODEL,
  DEFAULT_NETWORK,
  type Catalogue,
  type Definition,
} from './catalogue.ts';
export { autoArima, type ArimaFit, type AutoArimaOptions } from './classical/arima/auto-arima.ts';
export { autoEts, type AutoEtsOptions, type EtsFit } from './classical/ets/auto-ets.ts';
export { fitGarch, type GarchFit, type GarchOptions } from './classical/garch/fit-garch.ts';
export type { ForecastPath } from './classical/given.ts';
export type { Coefficient } from './estimation/coefficients.ts';
export type { Trial } from './estimation/criteria.ts';
export { adf, type AdfOptions, type AdfResult } from './diagnostics/adf.ts';
export { archTest, type ArchTestOptions, type ArchTestResult } from './diagnostics/arch-test.ts';
export { acf, pacf, type Correlogram, type CorrelogramOptions } from './diagnostics/correlogram.ts';
export { diagnoseData, diagnosedSeries } from './diagnostics/diagnose-data.ts';
export type { Diagnosis, SeriesDiagnosis } from './diagnostics/diagnosis.ts';
export { diagnoseErrors } from './diagnostics/forecast-errors.ts';
export { kpss, type KpssOptions, type KpssResult } from './diagnostics/kpss.ts';
export { ljungBox, type LjungBoxOptions, type LjungBoxResult } from './diagnostics/ljung-box.ts';
export { missingValues, type Gap, type MissingValues } from './diagnostics/missing-values.ts';
export {
  seasonality,
  stl,
  type Seasonality,
  type SeasonalityOptions,
  type StlOptions,
} from './diagnostics/seasonality.ts';
export { diagnosisSettings, type DiagnosisSettings } from './diagnostics/settings.ts';
export type { Decomposition } from './diagnostics/stl.ts';
export { trendTest, type TrendTestResult } from './diagnostics/trend-test.ts';
export { messageOf, TapecastError, type ErrorCode } from './error.ts';
export { CORRELATED_ROWS, correlationsOfChanges, rankCorrelations } from './exploration/correlations.ts';
export { cyclesOf } from './exploration/cycles.ts';
export { fourierTrendsOf, indicatorsOf } from './exploration/indicators.ts';
export { rowMapsOf } from './exploration/row-maps.ts';
export { featureBank } from './features/bank.ts';
export type { Formula } from './heads/head.ts';
export { STRETCH_KNEE } from './heads/risk.ts';
export { atSimdLevel, simdLevel, simdLevels } from './kernels/addon.ts';
export * from './kernels/fourier.ts';
export { network, type Network, type Windows } from './kernels/network.ts';
export type { NetworkOptions } from './kernels/network-options.ts';
export { layersOf, type NetworkLayer, type Part } from './kernels/network-layers.ts';
export * from './kernels/rolling.ts';
export { boostedTrees, predictTrees, type TreeOptions, type Trees } from './kernels/trees.ts';
export { limits } from './limits.ts';
export type { Model } from './models/model.ts';
export * from './models/specs.ts';
export {
  anotherNetwork,
  type Architecture,
  type Body,
  type Layout,
  type Learner,
} from './networks/learner.ts';
export { networkModel } from './networks/network-model.ts';
export { trainingOptions, type TrainingOptions } from './networks/options.ts';
export { describeModels, describeStages, type ModelSpec } from './options/models.ts';
export { parseOptions } from './options/parse.ts';
export { flags, type Flag } from './options/flags.ts';
export { settingsSchema, type Predict, type Settings } from './options/settings.ts';
export { withDefault } from './options/values.ts';
export {
  featureTable,
  selectFeatures,
  type FeatureTable,
  type Selected,
  type SelectResult,
} from './pipeline/tables.ts';
export { defineFeature, type FeatureDefinition } from './plugins/define-feature.ts';
export { defineModel, type ModelDefinition } from './plugins/define-model.ts';
export { defineStep, type StepDefinition } from './plugins/define-step.ts';
export { assertDefinition, blamed, schemaOf, type Setting } from './plugins/guard.ts';
export type * from './previous/result.ts';
export { sinceEarlier } from './previous/since-earlier.ts';
export { createRandom, deriveSeed } from './random.ts';
export { applySaved, type PredictResult } from './saved/apply.ts';
export { blamingDamage, damagedModel } from './saved/damage.ts';
export { cannotExport, exportableOf, type Exportable } from './saved/exportable.ts';
export { packModel, savedModelSchema, type SavedModel } from './saved/saved-model.ts';
export type * from './scoring/details.ts';
export { detailsOf } from './scoring/details-of.ts';
export { intervalLosses, pointLosses } from './scoring/losses.ts';
export { regimesOf } from './scoring/regimes.ts';
export { rocCurve, type RocCurve } from './scoring/roc.ts';
export { equityCurves, type EquityCurves } from './scoring/trading.ts';
export type { Score } from './scoring/score.ts';
export type { Track, TrackForecast } from './scoring/track.ts';
export type { Judgement, Verdict } from './scoring/verdicts.ts';
export { defaultLag, type Lag } from './series/alignment.ts';
export { calendarDay, DAY, isoDate, MINUTE, startOfDay, weekday } from './series/dates.ts';
export { findingsOf, type Finding } from './series/findings.ts';
export { pick } from './series/pick.ts';
export { barColumns, sliceSeries, type Revisions, type Series } from './series/series.ts';
export { isIntraday, spacingOf } from './series/spacing.ts';
export type { Span } from './series/span.ts';
export { summariseSeries, type SeriesSummary } from './series/summary.ts';
export { median } from './statistics/median.ts';
export { HI80, HI95, LO80, LO95 } from './statistics/quantiles.ts';
export { failuresOf, panelOf, type Panel } from './panel/panel.ts';
export { followingPool, poolOf } from './panel/pool.ts';
export { pooledPanelOf } from './panel/pooled-panel.ts';
export type * from './panel/result.ts';
export { summarisePanel } from './panel/summarise.ts';
export { partOf } from './panel/verdicts.ts';
export { ranked } from './search/search.ts';
export { searches, type SearchName } from './search/searches.ts';
export type * from './tuning/result.ts';
export { DEFAULT_TRIALS, tuningSchema, type Range, type TuningSettings } from './tuning/settings.ts';
export { trialLoss } from './tuning/trial-loss.ts';
export { tuningOf, type TunedConfig, type Tuning } from './tuning/tuning.ts';
