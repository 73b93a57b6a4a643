import type { Track } from '../scoring/track.ts';
import { futureTimes } from '../series/calendar.ts';
import { isoDate } from '../series/dates.ts';

import { summariseSeries } from '../series/summary.ts';
import { HI80, HI95, LO80, LO95 } from '../statistics/quantiles.ts';
import { inputUse } from './inputs.ts';
import type { Forecast, ForecastResult } from './result.ts';
import type { Stretch } from './tracks.ts';

function lastForecasts({ series, horizon, forecasts }: Track, cutoff: string, ds: string): Forecast[] {
  return forecasts.map(({ model, value, quantiles, pUp }) => {
    const last = value.length - 1;
    const [lo80, hi80, lo95, hi95] = [LO80, HI80, LO95, HI95].map((k) => quantiles?.[k][last] ?? null);
    return { series, model, cutoff, ds, horizon, value: value[last], lo80, hi80, lo95, hi95, pUp: pUp[last] };
  });
}

/** The rows in the order of the tracks' models. */
export const byModel = <Row extends { model: string }>([{ forecasts }]: Track[], rows: Row[]): Row[] =>
  forecasts.flatMap(({ model }) => rows.filter((row) => row.model === model));

/** The part of a result that speaks of the data and of the forecast from their last row. */
export function latestOf(
  { dataset, predict, start }: Stretch,
  tracks: Track[],
  usedInputs: Set<string>,
): Pick<ForecastResult, 'predict' | 'target' | 'inputs' | 'forecasts' | 'predictions'> {
  const { target, inputs, spacing } = dataset;
  const intraday = spacing.unit === 'millisecond';
  const cutoff = isoDate(target.times[target.times.length - 1], intraday);
  const future = futureTimes(target.times, tracks[tracks.length - 1].horizon);
  const forecasts = tracks.flatMap((track) =>
    lastForecasts(track, cutoff, isoDate(future[track.horizon - 1], intraday)),
  );
  return {
    predict,
    target: summariseSeries(target),
    inputs: inputs.map((input) => inputUse(input, usedInputs)),
    forecasts: byModel(tracks, forecasts),

    predictions: { times: target.times.slice(start), intraday, tracks },
  };
}
