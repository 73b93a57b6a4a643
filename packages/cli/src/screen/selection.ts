import type { SelectResult } from '@tapecast/sdk';
import { count, percent, selectionInWords } from '@tapecast/words';
import { paragraph, table } from './text.ts';

const MOST_SHOWN = 20;

export function selectionScreen(selection: SelectResult): string {
  const { features } = selection;
  const { title, rows, paragraphs } = selectionInWords(selection);
  const ranking = features
    .slice(0, MOST_SHOWN)
    .map(({ name, importance }, i) => [`${i + 1}`, name, percent(importance, 1)]);
  const more =
    features.length > MOST_SHOWN
      ? `\n  And ${count(features.length - MOST_SHOWN)} more; --json lists them`
      : '';
  return [
    title,
    table(rows),
    features.length > 0
      ? table([['', 'Feature', 'Importance'], ...ranking]) + more
      : '  No feature was kept.',
    ...paragraphs.map((text) => paragraph(text, '  ')),
  ].join('\n\n');
}
