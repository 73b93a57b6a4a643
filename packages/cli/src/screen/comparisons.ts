import type { BacktestResult } from '@tapecast/sdk';
import { comparisonsInWords } from '@tapecast/words';
import { passageSection } from './passage.ts';
import { paragraph } from './text.ts';

/** Inputs usually make no difference, and that takes a line, not a table. */
export function comparisonSections(result: BacktestResult, model: string): string[] {
  const ofInputs = result.comparisons.filter((entry) => entry.model === model && entry.kind === 'inputs');
  const verdicts = new Set(ofInputs.flatMap(({ point, interval }) => [point.verdict, interval?.verdict]));
  if (!verdicts.has('same') || verdicts.has('better') || verdicts.has('worse'))
    return comparisonsInWords(result, model).map(passageSection);
  const comparisons = result.comparisons.filter(({ kind }) => kind !== 'inputs');
  return [
    paragraph(`Did the inputs help ${model}? No: without them it did about as well.`),
    ...comparisonsInWords({ ...result, comparisons }, model).map(passageSection),
  ];
}
