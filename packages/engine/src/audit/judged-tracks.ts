import type { Failure } from '../backtest/plan.ts';
import { choices } from '../backtest/selection.ts';
import { BASELINES } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import type { Predict } from '../options/settings.ts';
import { scoreTracks, type Score } from '../scoring/score.ts';
import { positiveRows } from '../series/scale.ts';
import type { Series } from '../series/series.ts';
import { assertSameSeries } from './assert-same-series.ts';
import type { GivenPredictions, GivenSeries } from './given.ts';
import { placementOf, type Placement } from './placement.ts';
import type { DatedTrack } from './result.ts';
import type { AuditSettings } from './settings.ts';
import { tracksOf } from './tracks.ts';
import { misfitOf } from './units.ts';

export interface JudgedTrack {
  track: DatedTrack;
  placement: Placement;
  /** One for each of the track's forecasts. */
  scores: Score[];
}

function pricesOf(
  { name }: GivenSeries,
  alone: boolean,
  predict: Predict,
  { prices, target }: AuditSettings,
): Series | undefined {
  if (!prices || predict === 'volatility') return undefined;
  const names = alone ? (target === undefined ? [name, prices.defaultTarget] : [target]) : [name];
  const found = names.map((wanted) => prices.series.find((series) => series.name === wanted)).find(Boolean);
  if (!found) {
    const remedy = alone ? 'Choose one with --target' : `Name its file as ${name}=file. They hold`;
    throw new TapecastError(
      'bad-option',
      `The price files have no series "${names[0] ?? name}". ${remedy}: ${choices(prices.series)}.`,
    );
  }
  if (predict === 'return' && positiveRows(found.values) < found.values.length)
    throw new TapecastError(
      'bad-input',
      `${found.name} reaches zero, so it has no returns. Give the prices themselves.`,
    );
  return found;
}

function whyNoTrack({ name }: GivenSeries, { atCutoff }: Placement, predict: Predict): string {
  return predict === 'price' && atCutoff.every(Number.isNaN)
    ? `The predictions do not hold the value of ${name} at any cutoff, which "no change" needs. Give the price file after them.`
    : `Too few rows of ${name} have a prediction, an outcome and some history. Give more, or the price file after them.`;
}

/** Each series' tracks with their scores. A horizon's verdicts are adjusted over all its models and series. */
export function judgedTracks(
  { series: all, clock }: GivenPredictions,
  predict: Predict,
  settings: AuditSettings,
): { judged: JudgedTrack[]; failed: Failure[] } {
  const failed: Failure[] = [];
  const judged = all.flatMap((series) => {
    const fail = (model: string, { code, message }: Pick<Failure, 'code' | 'message'>): [] => {
      failed.push({ series: series.name, model, code, message });
      return [];
    };
    const models = series.models.flatMap((model) => {
      const message = misfitOf(model, predict);
      if (message !== undefined) return fail(model.name, { code: 'bad-input', message });
      return BASELINES.includes(model.name) ? { ...model, name: `${model.name} (given)` } : model;
    });
    if (models.length === 0 && series.models.length > 0) return [];
    try {
      const prices = pricesOf(series, all.length === 1, predict, settings);
      const given = { ...series, models, baselines: prices ? [] : series.baselines };
      const placement = placementOf(given, { clock, predict, asked: settings.horizons, prices });
      if (prices) assertSameSeries(given, placement, predict, clock);
      const tracks = placement.horizons.flatMap(([horizon, rows]) =>
        tracksOf({ given, placement, predict, horizon, rows }),
      );
      const judgedModels = new Set(tracks.flatMap(({ forecasts }) => forecasts.map(({ model }) => model)));
      for (const { name } of models.filter((model) => !judgedModels.has(model.name)))
        fail(name, { code: 'too-little-history', message: whyNoTrack(given, placement, predict) });
      return tracks.map((track): JudgedTrack => ({ track, placement, scores: [] }));
    } catch (error) {
      if (!(error instanceof TapecastError) || models.length === 0) throw error;
      return models.flatMap(({ name }) => fail(name, error));
    }
  });
  for (const horizon of new Set(judged.map(({ track }) => track.horizon))) {
    const together = judged.filter(({ track }) => track.horizon === horizon);
    scoreTracks(together.map(({ track }) => track)).forEach((scores, i) => (together[i].scores = scores));
  }
  return { judged, failed };
}
