import type { SelectResult } from '@tapecast/engine';
import { count, plural } from './figures.ts';
import { horizonInWords } from './horizons.ts';
import type { Passage } from './passage.ts';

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

/** What each step left. */
export const selectionInWords = ({ series, horizon, rows, first, last, stages }: SelectResult): Passage => ({
  title: `${series}, ${horizonInWords(horizon)} ahead: ${plural(rows, 'row')} from ${first} to ${last}`,
  rows: [
    ['Step', 'Columns', ''],
    ...stages.map(({ name, columns }) => [name, count(columns), WORDS[name] ?? '']),
  ],
  paragraphs: [
    'This saw all the rows, and among many features some always fit by luck. `tapecast backtest` with the same ' +
      'options selects anew in each fold, and tells whether they forecast.',
  ],
});
