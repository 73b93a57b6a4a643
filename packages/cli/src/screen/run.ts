import { BASELINES, type BacktestResult, type ForecastResult, type InputUse } from '@tapecast/sdk';
import { forecastSection } from './forecast.ts';
import { spanInWords } from './horizons.ts';
import { amount, count, paragraph, plural } from './text.ts';
import { verdictSection } from './verdict.ts';

const MOST_INPUTS_SHOWN = 6;

function inputLine({ name, lag, latest }: InputUse): string {
  const used = latest
    ? `latest used ${amount(latest.value)} of ${latest.date}`
    : 'no recent value, so it counts as missing';
  return `  Input ${name}: known ${lag === 0 ? 'at once' : `after ${spanInWords(lag)}`}; ${used}`;
}

/** The one screen of `forecast` and `backtest`. */
export function runScreen(result: BacktestResult | ForecastResult): string {
  const { target, inputs, from, folds, predictions } = result;
  const all = [...new Set(result.scores.map(({ model }) => model))];
  const others = all.filter((model) => !BASELINES.includes(model));
  const hidden = inputs.length - MOST_INPUTS_SHOWN;
  const head = [
    `${target.name}: ${amount(target.lastValue)} on ${target.last} (${count(target.rows)} ${target.spacing} rows since ${target.first})`,
    ...inputs.slice(0, MOST_INPUTS_SHOWN).map(inputLine),
    ...(hidden > 0 ? [`  And ${plural(hidden, 'more input')}, which --json lists`] : []),
    paragraph(
      `Tested on ${plural(predictions.times.length - 1, 'past row')} from ${from}, in ${plural(folds, 'fold')}, never seeing the future.`,
      '  ',
    ),
  ];
  const sections = (others.length > 0 ? others : all).flatMap((model) => [
    ...('forecasts' in result ? [forecastSection(result, model)] : []),
    verdictSection(result, model),
  ]);
  return [head.join('\n'), ...sections].join('\n\n');
}
