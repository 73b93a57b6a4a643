import {
  BASELINES,
  type BacktestResult,
  type ForecastResult,
  type InputUse,
  type PredictResult,
} from '@tapecast/sdk';
import { fitSection } from './fit.ts';
import { forecastSection } from './forecast.ts';
import { importanceSection } from './importance.ts';
import { spanInWords } from './horizons.ts';
import { previousSection } from './previous.ts';
import { amount, count, paragraph, plural } from './text.ts';
import { hindsightSection, verdictSection } from './verdict.ts';

const MOST_INPUTS_SHOWN = 6;

function inputLine({ name, lag, vintages, latest, used }: InputUse): string {
  const known = vintages ? 'by its vintages' : lag === 0 ? 'at once' : `after ${spanInWords(lag)}`;
  const use = !used
    ? 'not used by the last fit'
    : latest
      ? `latest used ${amount(latest.value)} of ${latest.date}`
      : 'no recent value, so it counts as missing';
  return `  Input ${name}: known ${known}; ${use}`;
}

function otherInputs(inputs: InputUse[]): string[] {
  const idle = inputs.filter(({ latest, used }) => !latest || !used).length;
  const remark = idle > 0 ? `, ${idle} of them overdue or not used` : '';
  return inputs.length > 0
    ? [`  And ${plural(inputs.length, 'more input')}${remark}; --json lists them`]
    : [];
}

function howTested(result: BacktestResult | PredictResult): string {
  const { from, folds, predictions } = result;
  const test = `from ${from}, in ${plural(folds, 'fold')}, never seeing the future.`;
  return 'verdictDate' in result
    ? `The saved model learned from rows up to ${result.trainedTo}. Its verdict is that of ${result.verdictDate}: it was tested ${test}`
    : `Tested on ${plural(predictions.times.length - 1, 'past row')} ${test}`;
}

/** The one screen of `forecast`, `backtest`, `fit` and `predict`. */
export function runScreen(result: BacktestResult | ForecastResult): string {
  const { target, inputs } = result;
  const models = [...new Set(result.scores.map(({ model }) => model))].filter(
    (model) => !BASELINES.includes(model),
  );
  const head = [
    `${target.name}: ${amount(target.lastValue)} on ${target.last} (${count(target.rows)} ${target.spacing} rows since ${target.first})`,
    ...inputs.slice(0, MOST_INPUTS_SHOWN).map(inputLine),
    ...otherInputs(inputs.slice(MOST_INPUTS_SHOWN)),
    paragraph(howTested(result), '  '),
  ];
  const forecastBy = (model: string): string[] =>
    'forecasts' in result ? [forecastSection(result, model)] : [];
  const sections =
    models.length > 0
      ? models.flatMap((model) => [
          ...forecastBy(model),
          verdictSection(result, model),
          ...fitSection(result, model),
          ...hindsightSection(result, model),
          ...importanceSection(result, model),
        ])
      : [
          ...BASELINES.flatMap(forecastBy),
          'Only the simple guesses ran: naive repeats the recent past, and drift the average of all of it.\nThey are the yardstick for other models, so they get no verdict here.',
        ];
  if (result.previous) sections.push(previousSection(result, result.previous));
  return [head.join('\n'), ...sections].join('\n\n');
}
