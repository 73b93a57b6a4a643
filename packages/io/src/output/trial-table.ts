import type { SearchResult } from '@tapecast/engine';
import { textCell } from './csv.ts';

const cell = (value: unknown): string =>
  typeof value === 'number' ? String(value) : textCell([value ?? ''].flat().map(String).join('+'));

/** A row for each trial of a search. A list is joined by +, as `--vary` takes it. */
export function trialsAsCsv({ trials }: SearchResult): string {
  const header = ['trial', 'folds', 'loss', ...Object.keys(trials[0].values), 'failure'];
  const rows = trials.map(({ trial, folds, loss, values, failure }) => [
    trial,
    folds,
    loss,
    ...Object.values(values),
    failure,
  ]);
  return [header, ...rows].map((row) => `${row.map(cell).join(',')}\n`).join('');
}
