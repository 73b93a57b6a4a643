import { isoDate } from '@tapecast/engine';
import { csvFormatValue } from 'd3-dsv';
import type { PredictionTable } from './prediction-table.ts';

/** Text stays text in a spreadsheet: an apostrophe goes before whatever would start a formula. */
export const textCell = (text: string): string =>
  csvFormatValue(/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

export function* csvOf(table: PredictionTable): Generator<string> {
  yield `unique_id,ds,cutoff,horizon,${table.columns.join(',')}\n`;
  const id = textCell(table.series);
  for (const { ds, cutoff, horizon, numbers } of table.chunks()) {
    const dates = new Map(
      [...new Set([...ds, ...cutoff])].map((time) => [time, isoDate(time, table.intraday)]),
    );
    const lines = ds.map((time, row) => {
      let line = `${id},${dates.get(time) ?? ''},${dates.get(cutoff[row]) ?? ''},${horizon[row]}`;
      for (const values of numbers) line += Number.isNaN(values[row]) ? ',' : `,${values[row]}`;
      return `${line}\n`;
    });
    yield lines.join('');
  }
}
