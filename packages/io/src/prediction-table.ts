import { HI80, HI95, isoDate, LO80, LO95, type ForecastResult } from '@tapecast/engine';

/** Text stays text in a spreadsheet: an apostrophe goes before whatever would start a formula. */
function textCell(text: string): string {
  const safe = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

const BOUNDS = [
  ['lo-95', LO95],
  ['lo-80', LO80],
  ['hi-80', HI80],
  ['hi-95', HI95],
] as const;
const CUTOFFS_PER_CHUNK = 256;

function header({ predictions }: ForecastResult): string {
  const columns = predictions.tracks[0].forecasts.flatMap(({ model }) => [
    model,
    ...BOUNDS.map(([name]) => `${model}-${name}`),
  ]);
  return `unique_id,ds,cutoff,horizon,y,${columns.join(',')}\n`;
}

function line({ predictions }: ForecastResult, index: number, i: number, ds: string, cutoff: string): string {
  const { series, horizon, y, forecasts } = predictions.tracks[index];
  let text = `${textCell(series)},${ds},${cutoff},${horizon},${i < y.length ? y[i] : ''}`;
  for (const { value, quantiles } of forecasts) {
    text += `,${value[i]}`;
    for (const [, k] of BOUNDS) text += quantiles ? `,${quantiles[k][i]}` : ',';
  }
  return `${text}\n`;
}

/** Nixtla's layout, in chunks: a row for each cutoff and horizon whose outcome is known. */
export function* predictionsCsv(result: ForecastResult): Generator<string> {
  const { times, intraday, tracks } = result.predictions;
  const dates = Array.from(times, (time) => isoDate(time, intraday));
  let chunk = header(result);
  for (let i = 0; i < dates.length; i++) {
    for (let index = 0; index < tracks.length && i < tracks[index].y.length; index++) {
      chunk += line(result, index, i, dates[i + tracks[index].horizon], dates[i]);
    }
    if (i % CUTOFFS_PER_CHUNK > 0) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** The same layout for the last cutoff, whose outcomes are empty. */
export function forecastCsv(result: ForecastResult): string {
  const { times, tracks } = result.predictions;
  // The first model's forecasts come first, one for each horizon.
  const lines = tracks.map((_, index) =>
    line(result, index, times.length - 1, result.forecasts[index].ds, result.forecasts[index].cutoff),
  );
  return header(result) + lines.join('');
}
