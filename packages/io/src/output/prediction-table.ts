import { intervalLevelsOf, type ForecastResult } from '@tapecast/engine';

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

/** The columns of a table, after those that say which forecast a row holds. */
export interface TableColumns {
  models: string[];
  /** Rising. */
  intervalLevels: number[];
}

/** From the lowest to the highest. */
const boundsOf = (intervalLevels: number[]): { level: number; side: 'lower' | 'upper' }[] => [
  ...intervalLevels.map((level) => ({ level, side: 'lower' as const })).reverse(),
  ...intervalLevels.map((level) => ({ level, side: 'upper' as const })),
];

const CHUNK_ROWS = 20_000;
const NONE = new Float64Array(0);

export const columnsFor = ({ models, intervalLevels }: TableColumns): string[] => [
  'y',
  ...models.flatMap((model) => [
    model,
    ...boundsOf(intervalLevels).map(
      ({ level, side }) => `${model}-${side === 'lower' ? 'lo' : 'hi'}-${level}`,
    ),
  ]),
];

/** Those of all these results. */
export const columnsIn = (...results: ForecastResult[]): TableColumns => ({
  models: [...new Set(results.flatMap(({ forecasts }) => forecasts.map(({ model }) => model)))],
  intervalLevels: [...new Set(results.flatMap(intervalLevelsOf))].sort((a, b) => a - b),
});

/** `dsOf` gives the date that a cutoff's forecast is for, or undefined to leave the row out. */
function* chunksOf(
  { target, predictions: { times, intraday, tracks } }: ForecastResult,
  { models, intervalLevels }: TableColumns,
  firstCutoff: number,
  dsOf: (cutoff: number, index: number) => number | undefined,
): Generator<Chunk> {
  const sources = tracks.map(({ y, forecasts }) => [
    y,
    ...models.flatMap((model) => {
      const own = forecasts.find((forecast) => forecast.model === model);
      return [
        own?.value ?? NONE,
        ...boundsOf(intervalLevels).map(
          ({ level, side }) => own?.intervals?.find((interval) => interval.level === level)?.[side] ?? NONE,
        ),
      ];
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
      for (let index = 0; index < tracks.length; index++) {
        const ds = dsOf(cutoff, index);
        if (ds === undefined) continue;
        chunk.ds.push(ds);
        chunk.cutoff.push(times[cutoff]);
        chunk.horizon.push(tracks[index].horizon);
        for (let column = 0; column < chunk.numbers.length; column++) {
          const values = sources[index][column];
          chunk.numbers[column][chunk.ds.length - 1] = cutoff < values.length ? values[cutoff] : NaN;
        }
      }
    }
    yield { ...chunk, numbers: chunk.numbers.map((column) => column.subarray(0, chunk.ds.length)) };
  }
}

/** A row for each cutoff and horizon whose outcome is known. */
export function predictionChunks(result: ForecastResult, columns: TableColumns): Generator<Chunk> {
  const { times, tracks } = result.predictions;
  return chunksOf(result, columns, 0, (cutoff, index) => times.at(cutoff + tracks[index].horizon));
}

/** The last cutoff, whose outcomes are empty. */
export function forecastChunks(result: ForecastResult, columns: TableColumns): Generator<Chunk> {
  const { times, intraday } = result.predictions;
  // The first model's forecasts come first, one for each horizon.
  return chunksOf(result, columns, times.length - 1, (_, index) =>
    Date.parse(result.forecasts[index].ds + (intraday ? 'Z' : '')),
  );
}
