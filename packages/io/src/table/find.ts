import { limits } from '@tapecast/engine';
import type { Cell } from '../cells/cell.ts';
import { assertWithin, type Grid, type Sheet } from '../formats/grid.ts';
import type { Located } from './layout.ts';
import { locateTable } from './locate.ts';
import { reshaped, transposed } from './reshape.ts';

const SAMPLE_ROWS = 200;

export function sampleOf(grid: Grid): Cell[][] {
  const rows: Cell[][] = [];
  for (const batch of grid.batches()) {
    rows.push(...batch.slice(0, SAMPLE_ROWS - rows.length));
    if (rows.length === SAMPLE_ROWS) break;
  }
  for (const row of rows) assertWithin(grid.source, row.length, limits.columns, 'columns');
  return rows;
}

function locate(grid: Grid, sample: Cell[][], dateColumn?: string): Located[] {
  const location = sample.length > 0 ? locateTable(sample, grid.lastRow(), dateColumn) : undefined;
  return location ? [{ ...location, grid, sample }] : [];
}

/** The dated tables of a sheet, in the first way of seeing it that has any. */
export function findTables(sheet: Sheet, dateColumn?: string): Located[] {
  const again = (grids: Grid[]): Located[] =>
    grids.flatMap((grid) => locate(grid, sampleOf(grid), dateColumn));
  for (const grid of sheet) {
    const sample = sampleOf(grid);
    const located = locate(grid, sample, dateColumn).at(0);
    const across = (located?.run ?? 0) < 2 ? transposed(grid, sample) : undefined;
    const others = across ? [{ ...across, sheet: grid.sheet }] : located && reshaped(located);
    const tables = others ? again(others) : located ? [located] : [];
    if (tables.length > 0) return tables;
  }
  return [];
}
