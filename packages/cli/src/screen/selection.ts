import type { SelectResult } from '@tapecast/sdk';
import { spanInWords } from './horizons.ts';
import { count, paragraph, percent, plural, table } from './text.ts';

const MOST_SHOWN = 20;

const WORDS: Partial<Record<string, string>> = {
  features: 'made',
  missing: 'with few gaps, and not constant',
  information: 'that share most information with the outcome',
  spearman: 'unlike each other',
  eliminate: 'that did best in cross-validation',
  pca: 'components of those',
  stepwise: 'that earn their place in a regression',
  screen: 'that go most with the outcome or its size',
};

export function selectionScreen({
  series,
  horizon,
  rows,
  first,
  last,
  stages,
  features,
}: SelectResult): string {
  const ahead = horizon.span ? spanInWords(horizon.span) : plural(horizon.rows, 'row');
  const ranking = features
    .slice(0, MOST_SHOWN)
    .map(({ name, importance }, i) => [`${i + 1}`, name, percent(importance, 1)]);
  const more =
    features.length > MOST_SHOWN
      ? `\n  And ${count(features.length - MOST_SHOWN)} more; --json lists them`
      : '';
  return [
    `${series}, ${ahead} ahead: ${plural(rows, 'row')} from ${first} to ${last}`,
    table([
      ['Step', 'Columns', ''],
      ...stages.map(({ name, columns }) => [name, count(columns), WORDS[name] ?? '']),
    ]),
    features.length > 0
      ? table([['', 'Feature', 'Importance'], ...ranking]) + more
      : '  No feature was kept.',
    paragraph(
      'This saw all the rows, and among many features some always fit by luck. `tapecast backtest` with the same ' +
        'options selects anew in each fold, and tells whether they forecast.',
      '  ',
    ),
  ].join('\n\n');
}
