import type { BacktestResult, Coefficient } from '@tapecast/sdk';
import { fitInWords, significant } from '@tapecast/words';
import { paragraph } from './text.ts';

// Spaces that do not break keep a coefficient on one line.
const described = ({ name, value, standardError }: Coefficient): string =>
  [name, significant(value, 4), ...(standardError === null ? [] : ['±', significant(standardError, 2)])].join(
    '\u00a0',
  );

/** A classical model's form and coefficients in the last fold. */
export function fitSection({ fits }: BacktestResult, model: string): string[] {
  const last = fits.findLast((fit) => fit.model === model);
  if (!last?.form) return [];
  const { coefficients = [] } = last;
  const lines = [
    paragraph(fitInWords(last), ''),
    ...(coefficients.length > 0 ? [paragraph(coefficients.map(described).join(', '), '  ')] : []),
  ];
  return [lines.join('\n').replaceAll('\u00a0', ' ')];
}
