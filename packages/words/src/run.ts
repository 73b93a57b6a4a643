import {
  BASELINES,
  type BacktestResult,
  type FitSummary,
  type InputUse,
  type PredictResult,
} from '@tapecast/engine';
import { amount, count, plural } from './figures.ts';
import { spanInWords } from './horizons.ts';

/** The models that get a verdict. */
export const judgedModels = ({ scores }: BacktestResult): string[] =>
  [...new Set(scores.map(({ model }) => model))].filter((model) => !BASELINES.includes(model));

export const targetInWords = ({ target }: BacktestResult): string =>
  `${target.name}: ${amount(target.lastValue)} on ${target.last} (${count(target.rows)} ${target.spacing} rows since ${target.first})`;

function lagInWords(lag: InputUse['lag'], source: InputUse['lagSource']): string {
  if (source === 'same-file')
    return `${lag === 0 ? 'together with' : `${spanInWords(lag)} after`} the target, which is in the same file`;
  if (lag === 0) return 'at once';
  return `after ${spanInWords(lag)}${source === 'ragged-edge' ? ", since its rows stop that far short of its file's end" : ''}`;
}

export function inputInWords({ lag, lagSource, vintages, latest, used }: InputUse): string {
  const known = vintages ? 'by its vintages' : lagInWords(lag, lagSource);
  const use = !used
    ? 'not used by the last fit'
    : latest
      ? `latest used ${amount(latest.value)} of ${latest.date}`
      : 'no recent value, so it counts as missing';
  return `known ${known}; ${use}`;
}

export function howTested(result: BacktestResult | PredictResult): string {
  const { from, folds, predictions } = result;
  const test = `from ${from}, in ${plural(folds, 'fold')}, never seeing the future.`;
  return 'verdictDate' in result
    ? `The saved model learned from rows up to ${result.trainedTo}. Its verdict is that of ${result.verdictDate}: it was tested ${test}`
    : `Tested on ${plural(predictions.times.length - 1, 'past row')} ${test}`;
}

/** For a last fit that has a form. */
export function fitInWords({ model, cutoff, form = '', trace = [] }: FitSummary): string {
  const search = trace.length > 1 ? `, the best of ${plural(trace.length, 'form')} tried` : '';
  return `The last fit of ${model}, on rows up to ${cutoff}: ${form}${search}.`;
}
