import type { Inspection } from '@tapecast/sdk';
import { spanInWords } from './horizons.ts';
import { amount, count, table } from './text.ts';

export function inspectionScreen({ series }: Inspection): string {
  const rows = series.map(({ name, rows, spacing, first, last, lastValue, lag, columns }) => [
    name,
    count(rows),
    spacing,
    first,
    last,
    amount(lastValue),
    lag === 0 ? 'none' : spanInWords(lag),
    columns.join(', '),
  ]);
  return table(
    [['Series', 'Rows', 'Spacing', 'First', 'Last', 'Last value', 'Lag as input', 'Also has'], ...rows],
    '',
  );
}
