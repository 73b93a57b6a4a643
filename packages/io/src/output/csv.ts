import { isoDate } from '@tapecast/engine';
import { csvFormatValue } from 'd3-dsv';
import { columnsFor, type Chunk } from './prediction-table.ts';

/** Text stays text in a spreadsheet: an apostrophe goes before whatever would start a formula. */
export const textCell = (text: string): string =>
  csvFormatValue(/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

export function csvLines({ series, intraday, ds, cutoff, horizon, numbers }: Chunk): string {
  const id = textCell(series);
  const dates = new Map([...new Set([...ds, ...cutoff])].map((time) => [time, isoDate(time, intraday)]));
  const lines = ds.map((time, row) => {
    let line = `${id},${dates.get(time) ?? ''},${dates.get(cutoff[row]) ?? ''},${horizon[row]}`;
    for (const values of numbers) line += Number.isNaN(values[row]) ? ',' : `,${values[row]}`;
    return `${line}\n`;
  });
  return lines.join('');
}

/** Bytes among the chunks are lines that another thread has made. */
export async function* csvOf(
  models: string[],
  chunks: Iterable<Chunk> | AsyncIterable<Chunk | Uint8Array>,
): AsyncGenerator<string | Uint8Array> {
  yield `unique_id,ds,cutoff,horizon,${columnsFor(models).join(',')}\n`;
  for await (const chunk of chunks) yield chunk instanceof Uint8Array ? chunk : csvLines(chunk);
}
