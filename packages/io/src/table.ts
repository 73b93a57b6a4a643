import { limits, parseIsoDate, TapecastError, type Series } from '@tapecast/engine';
import type { Rows } from './csv.ts';
import { seriesColumns, type SeriesColumns } from './layout.ts';
import { tidySeries } from './tidy.ts';

const MISSING = /^(|\.|na|n\/a|nan|null|none)$/i;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** The series of a table that has a header row and ISO dates. `stem` names a series that the header does not. */
export function seriesOfTable(rows: Rows, source: string, stem: string): Series[] {
  const fail = (problem: string): never => {
    throw new TapecastError('bad-input', `${source}${problem}`);
  };
  let header: string[] | undefined;
  let dateColumn = -1;
  let layout: SeriesColumns[] = [];
  const [clocks, offsets, lines]: number[][] = [[], [], []];
  const numbers = new Map<number, number[]>();

  rows((untrimmed, line) => {
    const cells = untrimmed.map((cell) => cell.trim());
    if (cells.every((cell) => cell === '')) return;
    if (!header) {
      header = cells;
      if (cells.some((cell) => parseIsoDate(cell)))
        fail(`, line ${line}: expected a header such as Date,Close but found data.`);
      return;
    }
    if (dateColumn < 0) {
      dateColumn = cells.findIndex((cell) => parseIsoDate(cell));
      if (dateColumn < 0)
        fail(`, line ${line}: no column holds a date. Dates must be written like 2024-01-31.`);
      layout = seriesColumns(header, dateColumn);
      for (const { fields } of layout) {
        for (const column of Object.values<number | undefined>(fields))
          if (column !== undefined) numbers.set(column, []);
      }
    }
    if (cells.length !== header.length)
      fail(`, line ${line}: found ${cells.length} cells, but the header has ${header.length}.`);
    if (lines.push(line) > limits.rows)
      throw new TapecastError('too-large', `${source} has over ${limits.rows} rows.`);
    const { clock, offset } =
      parseIsoDate(cells[dateColumn]) ??
      fail(`, line ${line}: "${cells[dateColumn]}" is not a date like 2024-01-31.`);
    clocks.push(clock);
    offsets.push(offset);
    for (const [column, values] of numbers) {
      const cell = cells[column];
      if (!DECIMAL.test(cell) && !MISSING.test(cell))
        fail(`, line ${line}, column ${header[column]}: "${cell}" is not a number.`);
      values.push(DECIMAL.test(cell) ? Number(cell) : NaN);
    }
  });
  if (lines.length === 0) fail(header ? ' has a header but no rows.' : ' is empty.');
  if (layout.length === 0) fail(' has dates but no column of values.');

  return layout.map(({ name = stem, fields }) => {
    const column = (index?: number): number[] | undefined =>
      index === undefined ? undefined : numbers.get(index);
    const { values, close, open, high, low, volume } = fields;
    return tidySeries(
      {
        name,
        clocks,
        offsets,
        values: column(values) ?? [],
        close: column(close),
        open: column(open),
        high: column(high),
        low: column(low),
        volume: column(volume),
      },
      (row) => `${source}, line ${lines[row]}`,
    );
  });
}
