import { HI80, HI95, LO80, LO95, type ForecastResult } from '@tapecast/engine';

/** Some rows of one series in Nixtla's layout: `unique_id, ds, cutoff, horizon`, then the columns of the models. */
export interface Chunk {
  series: string;
  intraday: boolean;
  /** In milliseconds. */
  ds: number[];
  cutoff: number[];
  horizon: number[];
  /** One for each column. NaN is an empty cell. */
  numbers: Float64Array[];
}

const BOUNDS = [
  ['lo-95', LO95],
  ['lo-80', LO80],
  ['hi-80', HI80],
  ['hi-95', HI95],
] as const;
const CHUNK_ROWS = 20_000;
const NONE = new Float64Array(0);

export const columnsFor = (models: string[]): string[] => [
  'y',
  ...models.flatMap((model) => [model, ...BOUNDS.map(([name]) => `${model}-${name}`)]),
];

export const modelsIn = ({ predictions }: ForecastResult): string[] =>
  predictions.tracks[0].forecasts.map(({ model }) => model);

/** `dsOf` gives the date that a cutoff's forecast is for, or undefined to leave the row out. */
function* chunksOf(
  { target, predictions: { times, intraday, tracks } }: ForecastResult,
  models: string[],
  firstCutoff: number,
  dsOf: (cutoff: number, track: number) => number | undefined,
): Generator<Chunk> {
  const sources = tracks.map(({ y, forecasts }) => [
    y,
    ...models.flatMap((model) => {
      const own = forecasts.find((forecast) => forecast.model === model);
      return [own?.value ?? NONE, ...BOUNDS.map(([, k]) => own?.quantiles?.[k] ?? NONE)];
    }),
  ]);
  for (let cutoff = firstCutoff; cutoff < times.length;) {
    const chunk: Chunk = {
      series: target.name,
      intraday,
      ds: [],
      cutoff: [],
      horizon: [],
      numbers: sources[0].map(
        () => new Float64Array(Math.min((times.length - cutoff) * tracks.length, CHUNK_ROWS + tracks.length)),
      ),
    };
    for (; cutoff < times.length && chunk.ds.length < CHUNK_ROWS; cutoff++) {
      for (let track = 0; track < tracks.length; track++) {
        const ds = dsOf(cutoff, track);
        if (ds === undefined) continue;
        chunk.ds.push(ds);
        chunk.cutoff.push(times[cutoff]);
        chunk.horizon.push(tracks[track].horizon);
        for (let column = 0; column < chunk.numbers.length; column++) {
          const values = sources[track][column];
          chunk.numbers[column][chunk.ds.length - 1] = cutoff < values.length ? values[cutoff] : NaN;
        }
      }
    }
    yield { ...chunk, numbers: chunk.numbers.map((column) => column.subarray(0, chunk.ds.length)) };
  }
}

/** A row for each cutoff and horizon whose outcome is known. */
export function predictionChunks(result: ForecastResult, models: string[]): Generator<Chunk> {
  const { times, tracks } = result.predictions;
  return chunksOf(result, models, 0, (cutoff, track) => times.at(cutoff + tracks[track].horizon));
}

/** The last cutoff, whose outcomes are empty. */
export function forecastChunks(result: ForecastResult, models: string[]): Generator<Chunk> {
  const { times, intraday } = result.predictions;
  // The first model's forecasts come first, one for each horizon.
  return chunksOf(result, models, times.length - 1, (_, track) =>
    Date.parse(result.forecasts[track].ds + (intraday ? 'Z' : '')),
  );
}
