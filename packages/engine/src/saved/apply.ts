import type { Calibration } from '../backtest/calibrate.ts';
import { combineOutlooks } from '../backtest/combine.ts';
import { latestOf } from '../backtest/latest.ts';
import type { Forecast, ForecastResult } from '../backtest/result.ts';
import type { Data } from '../backtest/selection.ts';
import { trackOf } from '../backtest/tracks.ts';
import { BASELINES, builtIn, type Catalogue } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import { completeOutlooks } from '../models/complete.ts';
import { levelsOf } from '../series/scale.ts';
import { rowsBefore } from '../series/series.ts';
import { blamingDamage } from './damage.ts';
import { newerData } from './newer-data.ts';
import { firstSoundRow, revive, savedRows } from './revive.ts';
import type { SavedModel } from './saved-model.ts';

/** `scores`, `from` and `folds` are those of the saved backtest. `predictions` run from its last row on. */
export interface PredictResult extends ForecastResult {
  /** The last row that the verdict saw. */
  verdictDate: string;
  /** The last row that the weights learned from. */
  trainedTo: string;
}

/** Where the rows do not join up with the saved ones, the open outcomes can never be known. */
function withoutOpenOutcomes(calibration: Calibration | null): Calibration | null {
  const none = { lows: new Float64Array(0), highs: new Float64Array(0) };
  return (
    calibration && [
      { ...calibration[0], ...none },
      { ...calibration[1], ...none },
    ]
  );
}

function forecastWith(
  saved: SavedModel,
  data: Data,
  asOf: string | undefined,
  catalogue: Catalogue,
): PredictResult {
  const { predict, verdict, target } = saved;
  const revived = revive(saved, catalogue);
  const { dataset, notes, findings } = newerData(saved, data, asOf);
  const { times } = dataset.target;
  const start = Math.max(rowsBefore(times, verdict.time), firstSoundRow(saved, revived, dataset));
  const joinsUp = times[start] === verdict.time;
  const horizons = saved.horizons.map(({ rows }) => rows);
  const query = { horizons, firstCutoff: start, volatility: predict === 'volatility' };

  const levels = levelsOf(dataset.target.values, target.scale);
  const outlooks = revived.map((model) => {
    const rows = savedRows(saved, model, dataset, levels);
    return model.members.map(({ state, varianceRatios }) =>
      completeOutlooks(
        model.definition.predict(rows, query, state, model.options),
        horizons,
        levels,
        varianceRatios,
      ),
    );
  });
  const stretch = {
    dataset,
    predict,
    start,
    logRows: target.scale === 'log' ? times.length : 0,
  };
  const tracks = horizons.map((horizon, index) => {
    const combined = revived.map(({ model, name, calibrations }, which) => ({
      name,
      baseline: BASELINES.includes(model),
      outlook: combineOutlooks([outlooks[which].map((member) => member[index])]),
      earlier: joinsUp ? calibrations[index] : withoutOpenOutcomes(calibrations[index]),
    }));
    return trackOf(stretch, horizon, combined).track;
  });
  return {
    ...latestOf(stretch, tracks, new Set(saved.inputs.map(({ name }) => name))),
    findings,
    horizons: saved.horizons,
    from: verdict.from,
    folds: verdict.folds,
    verdictDate: verdict.date,
    trainedTo: saved.trainedTo.date,
    scores: verdict.scores,
    details: [],
    failed: [],
    notes: [...notes, ...verdict.notes],
    comparisons: [],
    hindsight: [],
    importance: [],
    fits: [],
  };
}

function assertSound({ model, value, lo95, lo80, hi80, hi95, pUp }: Forecast): void {
  const bounds = [lo95, lo80, hi80, hi95].filter((bound) => bound !== null);
  const isOrdered = bounds.every((bound, i) => i === 0 || bound >= bounds[i - 1]);
  if ([value, ...bounds].every(Number.isFinite) && isOrdered && pUp >= 0 && pUp <= 1) return;
  throw new TapecastError(
    'diverged',
    `The saved ${model} gives no usable forecast. Check the data for huge values, or run \`tapecast fit\` again.`,
  );
}

/** Forecasts from the last row without refitting. Calibration goes on from where the backtest left it. */
export function applySaved(saved: SavedModel, data: Data, asOf?: string, catalogue = builtIn): PredictResult {
  const result = blamingDamage(() => forecastWith(saved, data, asOf, catalogue));
  result.forecasts.forEach(assertSound);
  return result;
}
