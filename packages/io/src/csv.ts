import { dsvFormat } from 'd3-dsv';

/** Hands each row of a table to `visit`, with its line number. */
export type Rows = (visit: (cells: string[], line: number) => void) => void;

export function csvRows(text: string): Rows {
  return (visit) =>
    dsvFormat(',').parseRows(text, (cells, index) => {
      visit(cells, index + 1);
      return null;
    });
}
