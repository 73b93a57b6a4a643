import type { BacktestResult } from '@tapecast/sdk';
import { hindsightInWords, verdictInWords } from '@tapecast/words';
import { paragraph, table } from './text.ts';

const indented = (paragraphs: string[]): string => paragraphs.map((text) => paragraph(text, '  ')).join('\n');

export function verdictSection(result: BacktestResult, model: string): string {
  const { title, rows, paragraphs } = verdictInWords(result, model);
  return `${title}\n${table(rows)}\n\n${indented(paragraphs)}`;
}

export const hindsightSection = (result: BacktestResult, model: string): string[] =>
  hindsightInWords(result, model).map(
    ({ title, rows, paragraphs }) => `${title}\n${table(rows)}\n${indented(paragraphs)}`,
  );
