export { abortedError, messageOf, TapecastError, type ErrorCode } from './numeric/error.ts';
export type { Coefficient } from './numeric/estimation/coefficients.ts';
export type { SearchedModel } from './numeric/estimation/criteria.ts';
export { groupBy } from './numeric/group-by.ts';
export { atSimdLevel, simdLevel, simdLevels } from './numeric/kernels/addon.ts';
export * from './numeric/kernels/fourier.ts';
export { layersOf, type NetworkLayer, type WeightBlock } from './numeric/kernels/network-layers.ts';
export type { NetworkOptions } from './numeric/kernels/network-options.ts';
export { network, type Network, type Windows } from './numeric/kernels/network.ts';
export * from './numeric/kernels/rolling.ts';
export { boostedTrees, predictTrees, type TreeOptions, type Trees } from './numeric/kernels/trees.ts';
export { limits } from './numeric/limits.ts';
export { flags, type Flag } from './numeric/options/flags.ts';
export { parseOptions } from './numeric/options/parse.ts';
export type { Range } from './numeric/options/range.ts';
export { withDefault } from './numeric/options/values.ts';
export { createRandom, deriveSeed } from './numeric/random.ts';
export { lowestFirst, type Search } from './numeric/search/search.ts';
export { searches, type SearchName } from './numeric/search/searches.ts';
export { VERDICT_LEVELS } from './numeric/statistics/interval-levels.ts';
export { median } from './numeric/statistics/median.ts';
export { defaultLag, type Lag } from './series/alignment.ts';
export type { Dataset } from './series/dataset.ts';
export { calendarDay, DAY, isoDate, MINUTE, startOfDay, weekday } from './series/dates.ts';
export { findingsOf, type Finding } from './series/findings.ts';
export type { Horizon } from './series/horizons.ts';
export { pick } from './series/pick.ts';
export { barColumns, sliceSeries, type Revisions, type Series } from './series/series.ts';
export { dateAt, isIntraday, spacingOf } from './series/spacing.ts';
export type { Span } from './series/span.ts';
export { summariseSeries, type SeriesSummary } from './series/summary.ts';
export { autoArima, type ArimaFit, type AutoArimaOptions } from './stats/classical/arima/auto-arima.ts';
export { autoEts, type AutoEtsOptions, type EtsFit } from './stats/classical/ets/auto-ets.ts';
export { fitGarch, type GarchFit, type GarchOptions } from './stats/classical/garch/fit-garch.ts';
export type { ForecastPath } from './stats/classical/given.ts';
export { adf, type AdfOptions, type AdfResult } from './stats/diagnostics/adf.ts';
export { archTest, type ArchTestOptions, type ArchTestResult } from './stats/diagnostics/arch-test.ts';
export { acf, pacf, type Correlogram, type CorrelogramOptions } from './stats/diagnostics/correlogram.ts';
export { kpss, type KpssOptions, type KpssResult } from './stats/diagnostics/kpss.ts';
export { ljungBox, type LjungBoxOptions, type LjungBoxResult } from './stats/diagnostics/ljung-box.ts';
export { missingValues, type Gap, type MissingValues } from './stats/diagnostics/missing-values.ts';
export {
  seasonality,
  stl,
  type Seasonality,
  type SeasonalityOptions,
  type StlOptions,
} from './stats/diagnostics/seasonality.ts';
export type { Decomposition } from './stats/diagnostics/stl.ts';
export { trendTest, type TrendTestResult } from './stats/diagnostics/trend-test.ts';
export { detailsOf } from './scoring/details-of.ts';
export type * from './scoring/details.ts';
export {
  boundsAt,
  intervalLevelsOf,
  levelsKeyed,
  type Coverages,
  type IntervalBounds,
} from './scoring/distribution/intervals.ts';
export { intervalLosses, pointLosses } from './scoring/losses.ts';
export { BASELINES, type HorizonPredictions, type ModelPredictions } from './scoring/predictions.ts';
export { regimesOf } from './scoring/regimes.ts';
export { rocCurve, type RocCurve } from './scoring/roc.ts';
export type { Score } from './scoring/score.ts';
export { TARGETS, type Predict } from './scoring/targets/registry.ts';
export type { Target } from './scoring/targets/target.ts';
export { equityCurves, type EquityCurves } from './scoring/trading.ts';
export type { Judgement, Verdict } from './scoring/verdicts.ts';
export { featureBank } from './features/sets/bank.ts';
export { convlstm } from './models/convlstm.ts';
export type { Body, Formula, NetworkSizes } from './models/core/blueprint.ts';
export type { Model } from './models/core/model.ts';
export { encoderDecoder } from './models/encoder-decoder.ts';
export { gru } from './models/gru.ts';
export { STRETCH_KNEE } from './models/heads/risk.ts';
export { leaky } from './models/leaky.ts';
export { lstm } from './models/lstm.ts';
export { mlp } from './models/mlp.ts';
export { anotherNetwork, type Architecture, type Learner } from './models/networks/learner.ts';
export { networkModel } from './models/networks/network-model.ts';
export { trainingOptions, type TrainingOptions } from './models/networks/options.ts';
export { rnn } from './models/rnn.ts';
export { seasonalNaive } from './models/seasonal-naive.ts';
export {
  builtIn,
  catalogueWith,
  DEFAULT_MODEL,
  DEFAULT_NETWORK,
  modelNamed,
  partNames,
  type BuiltInModel,
  type Catalogue,
  type Definition,
} from './backtest/catalogue/catalogue.ts';
export {
  describeModels,
  describeStages,
  resolveModel,
  type ModelSpec,
} from './backtest/catalogue/model-spec.ts';
export { chainsOf, following } from './backtest/chains.ts';
export type { Comparison } from './backtest/comparisons.ts';
export { concludeBacktest } from './backtest/conclude.ts';
export { choices, periodOf, type Data } from './backtest/data/select-series.ts';
export type { Forecast } from './backtest/forecast.ts';
export type { Leak } from './backtest/hindsight.ts';
export { byImportance, type Importance } from './backtest/importance.ts';
export type { InputUse } from './backtest/inputs.ts';
export type { Fit, Job } from './backtest/job.ts';
export { jobsOf, planBacktest, planOn, type Failure, type Plan } from './backtest/plan.ts';
export { askedModels, isVariant } from './backtest/planned-models.ts';
export { defineFeature, type FeatureDefinition } from './backtest/plugins/define-feature.ts';
export { defineModel, type ModelDefinition } from './backtest/plugins/define-model.ts';
export { defineStep, type StepDefinition } from './backtest/plugins/define-step.ts';
export { assertDefinition, blamed, PLUGIN_METHOD, schemaOf, type Setting } from './backtest/plugins/guard.ts';
export type * from './backtest/previous.ts';
export type * from './backtest/result.ts';
export { settingsSchema, type Settings } from './backtest/settings/settings.ts';
export {
  datasetsOf,
  failureAmong,
  runTask,
  type JobResult,
  type ResultOf,
  type Task,
} from './backtest/task.ts';
export { auditPredictions } from './workflows/audit/audit-predictions.ts';
export { dateOn, type Clock } from './workflows/audit/clock.ts';
export { cutTimes } from './workflows/audit/cuts.ts';
export type { GivenPredictions, GivenSeries } from './workflows/audit/given.ts';
export { LeakFinder } from './workflows/audit/leak-finder.ts';
export * from './workflows/audit/result.ts';
export type { ScriptOutput } from './workflows/audit/script-output.ts';
export { diagnoseData, diagnosedSeries } from './workflows/diagnose/diagnose-data.ts';
export type { Diagnosis, SeriesDiagnosis } from './workflows/diagnose/diagnosis.ts';
export { diagnoseErrors } from './workflows/diagnose/forecast-errors.ts';
export { diagnosisSettings, type DiagnosisSettings } from './workflows/diagnose/settings.ts';
export {
  CORRELATED_ROWS,
  correlationsOfChanges,
  rankCorrelations,
} from './workflows/exploration/correlations.ts';
export { cyclesOf } from './workflows/exploration/cycles.ts';
export { fourierTrendsOf, indicatorsOf } from './workflows/exploration/indicators.ts';
export { rowMapsOf } from './workflows/exploration/row-maps.ts';
export {
  featureTable,
  selectFeatures,
  type FeatureTable,
  type Selected,
  type SelectResult,
} from './workflows/features/tables.ts';
export { failuresOf, panelOf, type Panel } from './workflows/panel/panel.ts';
export { followingPool, pooledFitsOf } from './workflows/panel/pool.ts';
export { pooledPanelOf } from './workflows/panel/pooled-panel.ts';
export type * from './workflows/panel/result.ts';
export { summarisePanel } from './workflows/panel/summarise.ts';
export { sinceEarlier } from './workflows/previous/since-earlier.ts';
export { checkedDataset, checkedResult, checkedTask } from './workflows/remote/task-schema.ts';
export { applySaved, type PredictResult } from './workflows/saved/apply.ts';
export { cannotExport, exportableOf, type Exportable } from './workflows/saved/exportable.ts';
export { damagedModel } from './workflows/saved/restore.ts';
export { packModel, savedModelSchema, type SavedModel } from './workflows/saved/saved-model.ts';
export type * from './workflows/tuning/result.ts';
export { DEFAULT_TRIALS, tuningSchema, type TuningSettings } from './workflows/tuning/settings.ts';
export { trialLoss } from './workflows/tuning/trial-loss.ts';
export { tuningOf, type TunedConfig, type Tuning } from './workflows/tuning/tuning.ts';
export type { Interval } from './scoring/distribution/intervals.ts';
export type { FeatureName, StepName } from './features/registry.ts';
export { isClockSpan, rowsIn, splitSpan, type SpanUnit } from './series/span.ts';
