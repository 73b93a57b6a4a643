import { isoDate } from '@tapecast/engine';
import { csvFormatValue } from 'd3-dsv';
import { columnsFor, type Chunk, type TableColumns } from './prediction-table.ts';

/** Text stays text in a spreadsheet: an apostrophe goes before whatever would start a formula. */
export const textCell = (text: string): string =>
  csvFormatValue(/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

/** Of a number or a date, with its comma. */
const LONGEST_CELL = 30;

export function csvBytes({ series, intraday, ds, cutoff, horizon, numbers }: Chunk): Uint8Array {
  const id = textCell(series);
  const dates = new Map([...new Set([...ds, ...cutoff])].map((time) => [time, isoDate(time, intraday)]));
  // Each line goes straight into the bytes: many thousands of them as text would keep the garbage collector busy.
  const bytes = Buffer.allocUnsafe(ds.length * (Buffer.byteLength(id) + LONGEST_CELL * (3 + numbers.length)));
  let size = 0;
  for (let row = 0; row < ds.length; row++) {
    let line = `${id},${dates.get(ds[row]) ?? ''},${dates.get(cutoff[row]) ?? ''},${horizon[row]}`;
    for (const values of numbers) line += Number.isNaN(values[row]) ? ',' : `,${values[row]}`;
    size += bytes.write(`${line}\n`, size);
  }
  return new Uint8Array(bytes.subarray(0, size));
}

/** Bytes among the chunks are lines that another thread has made. */
export async function* csvOf(
  table: TableColumns,
  chunks: Iterable<Chunk> | AsyncIterable<Chunk | Uint8Array>,
): AsyncGenerator<string | Uint8Array> {
  yield `unique_id,ds,cutoff,horizon,${columnsFor(table).join(',')}\n`;
  for await (const chunk of chunks) yield chunk instanceof Uint8Array ? chunk : csvBytes(chunk);
}
