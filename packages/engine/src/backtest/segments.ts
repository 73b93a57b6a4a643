import type { Dataset } from '../series/dataset.ts';
import { revisedRows } from './pipeline/columns.ts';

/** The cutoffs [start, end) in runs that each see the same screened rows. A row that the screen later revised stands alone. */
export function segmentsOf(dataset: Dataset, start: number, end: number): { start: number; end: number }[] {
  const edges = revisedRows(dataset).flatMap((row) => [row, row + 1]);
  const starts = [...new Set([start, ...edges.filter((row) => row > start && row < end)])];
  return starts.map((first, i) => ({ start: first, end: starts.at(i + 1) ?? end }));
}
