import { choices } from '../../backtest/data/select-series.ts';
import type { Failure } from '../../backtest/plan.ts';
import { badInput, badOption, TapecastError } from '../../numeric/error.ts';
import { BASELINES } from '../../scoring/predictions.ts';
import { adjustedScores, unadjustedScores, type Score } from '../../scoring/score.ts';
import { TARGETS, type Predict } from '../../scoring/targets/registry.ts';
import { positiveRows } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';
import { assertSameSeries } from './assert-same-series.ts';
import type { GivenPredictions, GivenSeries } from './given.ts';
import { placementOf, type Placement } from './placement.ts';
import { predictionsOf } from './predictions.ts';
import type { DatedPredictions } from './result.ts';
import type { AuditSettings } from './settings.ts';
import { whyInvalid } from './units.ts';

export interface JudgedPredictions {
  predictions: DatedPredictions;
  placement: Placement;
  /** One for each of the forecasts. */
  scores: Score[];
}

function pricesOf(
  { name }: GivenSeries,
  alone: boolean,
  predict: Predict,
  { prices, target }: AuditSettings,
): Series | undefined {
  if (!prices || !TARGETS[predict].between) return undefined;
  const names = alone ? (target === undefined ? [name, prices.defaultTarget] : [target]) : [name];
  const found = names.map((wanted) => prices.series.find((series) => series.name === wanted)).find(Boolean);
  if (!found) {
    const remedy = alone ? 'Choose one with `target`' : `Name its file as ${name}=file. They hold`;
    throw badOption(
      `The price files have no series "${names[0] ?? name}". ${remedy}: ${choices(prices.series)}.`,
    );
  }
  if (TARGETS[predict].needsPositiveValues && positiveRows(found.values) < found.values.length)
    throw badInput(`${found.name} reaches zero, so it has no returns. Give the prices themselves.`);
  return found;
}

function whyNotJudged({ name }: GivenSeries, { atCutoff }: Placement, predict: Predict): string {
  return TARGETS[predict].isLevel && atCutoff.every(Number.isNaN)
    ? `The predictions do not hold the value of ${name} at any cutoff, which "no change" needs. Give the price file after them.`
    : `Too few rows of ${name} have a prediction, an outcome and some history. Give more, or the price file after them.`;
}

/** Each series' predictions with their scores. A horizon's verdicts are adjusted over all its models and series. */
export function judgePredictions(
  { series: table, clock }: GivenPredictions,
  predict: Predict,
  settings: AuditSettings,
): { judged: JudgedPredictions[]; failed: Failure[] } {
  const failed: Failure[] = [];
  const judged = table.flatMap((series) => {
    const fail = (model: string, { code, message }: Pick<Failure, 'code' | 'message'>): [] => {
      failed.push({ series: series.name, model, code, message });
      return [];
    };
    const models = series.models.flatMap((model) => {
      const message = whyInvalid(model, predict);
      if (message !== undefined) return fail(model.name, { code: 'bad-input', message });
      return BASELINES.includes(model.name) ? { ...model, name: `${model.name} (given)` } : model;
    });
    if (models.length === 0 && series.models.length > 0) return [];
    try {
      const prices = pricesOf(series, table.length === 1, predict, settings);
      const given = { ...series, models, baselines: prices ? [] : series.baselines };
      const placement = placementOf(given, { clock, predict, asked: settings.horizons, prices });
      if (prices) assertSameSeries(given, placement, predict, clock);
      const all = placement.horizons.flatMap(([horizon, rows]) =>
        predictionsOf({ given, placement, predict, horizon, rows }),
      );
      const judgedModels = new Set(all.flatMap(({ forecasts }) => forecasts.map(({ model }) => model)));
      for (const { name } of models.filter((model) => !judgedModels.has(model.name)))
        fail(name, { code: 'too-little-history', message: whyNotJudged(given, placement, predict) });
      return all.map((predictions): JudgedPredictions => ({
        predictions,
        placement,
        scores: unadjustedScores(predictions),
      }));
    } catch (error) {
      if (!(error instanceof TapecastError) || models.length === 0) throw error;
      return models.flatMap(({ name }) => fail(name, error));
    }
  });
  // A baseline is adjusted for nothing, since each model may have met it on other rows.
  const scores = adjustedScores(
    judged.flatMap((own) => own.scores),
    ({ model, horizon }, i) => (BASELINES.includes(model) ? `row ${i}` : horizon),
  );
  let next = 0;
  return {
    judged: judged.map((own) => ({ ...own, scores: scores.slice(next, (next += own.scores.length)) })),
    failed,
  };
}
