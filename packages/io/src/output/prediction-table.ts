import { HI80, HI95, LO80, LO95, type ForecastResult } from '@tapecast/engine';

/** Some rows of a table of one series. NaN is an empty cell. */
export interface Chunk {
  /** In milliseconds. */
  ds: number[];
  cutoff: number[];
  horizon: number[];
  /** One for each of `columns`. */
  numbers: number[][];
}

/** Nixtla's layout: `unique_id, ds, cutoff, horizon`, then `columns`. */
export interface PredictionTable {
  series: string;
  intraday: boolean;
  columns: string[];
  chunks(): Iterable<Chunk>;
}

const BOUNDS = [
  ['lo-95', LO95],
  ['lo-80', LO80],
  ['hi-80', HI80],
  ['hi-95', HI95],
] as const;
const CHUNK_ROWS = 20_000;

/** `dsOf` gives the date that a cutoff's forecast is for, or undefined to leave the row out. */
function tableOf(
  { target, predictions }: ForecastResult,
  firstCutoff: number,
  dsOf: (cutoff: number, track: number) => number | undefined,
): PredictionTable {
  const { times, intraday, tracks } = predictions;
  const columns = [
    'y',
    ...tracks[0].forecasts.flatMap(({ model }) => [model, ...BOUNDS.map(([name]) => `${model}-${name}`)]),
  ];
  const sources = tracks.map(({ y, forecasts }) => [
    y,
    ...forecasts.flatMap(({ value, quantiles }) => [
      value,
      ...BOUNDS.map(([, k]) => quantiles?.[k] ?? y.subarray(0, 0)),
    ]),
  ]);
  function* chunks(): Generator<Chunk> {
    for (let cutoff = firstCutoff; cutoff < times.length;) {
      const chunk: Chunk = { ds: [], cutoff: [], horizon: [], numbers: columns.map(() => []) };
      for (; cutoff < times.length && chunk.ds.length < CHUNK_ROWS; cutoff++) {
        for (const [index, { horizon }] of tracks.entries()) {
          const ds = dsOf(cutoff, index);
          if (ds === undefined) continue;
          chunk.ds.push(ds);
          chunk.cutoff.push(times[cutoff]);
          chunk.horizon.push(horizon);
          for (const [column, values] of sources[index].entries())
            chunk.numbers[column].push(cutoff < values.length ? values[cutoff] : NaN);
        }
      }
      yield chunk;
    }
  }
  return { series: target.name, intraday, columns, chunks };
}

/** A row for each cutoff and horizon whose outcome is known. */
export function predictionsTable(result: ForecastResult): PredictionTable {
  const { times, tracks } = result.predictions;
  return tableOf(result, 0, (cutoff, track) => times.at(cutoff + tracks[track].horizon));
}

/** The last cutoff, whose outcomes are empty. */
export function forecastTable(result: ForecastResult): PredictionTable {
  const { times, intraday } = result.predictions;
  // The first model's forecasts come first, one for each horizon.
  return tableOf(result, times.length - 1, (_, track) =>
    Date.parse(result.forecasts[track].ds + (intraday ? 'Z' : '')),
  );
}
