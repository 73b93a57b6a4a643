import {
  intervalLevelsOf,
  levelsKeyed,
  TARGETS,
  VERDICT_LEVELS,
  type Forecast,
  type ForecastResult,
  type IntervalBounds,
  type Predict,
} from '@tapecast/engine';
import { amount, percent } from './figures.ts';
import { shownHorizons } from './horizons.ts';
import type { Passage } from './passage.ts';

/** Prices get the digits of `like`. */
export const forecastFormat =
  (predict: Predict, like: number) =>
  (value: number | null): string => {
    const { isLevel, change } = TARGETS[predict];
    if (value === null) return '';
    return isLevel ? amount(value, like) : percent(value, change ? 2 : 1, change !== undefined);
  };

const LIKELIHOODS = new Map(['Likely', 'Very likely'].map((word, i) => [VERDICT_LEVELS[i], word]));

export const intervalTitle = (level: number): string => {
  const word = LIKELIHOODS.get(level);
  return word ? `${word} (${level}%)` : `${level}% range`;
};

export const intervalInWords = (
  bounds: IntervalBounds,
  level: number,
  format: (value: number | null) => string,
): string =>
  (bounds[`lo${level}`] ?? null) === null
    ? ''
    : `${format(bounds[`lo${level}`])} to ${format(bounds[`hi${level}`])}`;

/** With as many digits as the last value or the narrowest interval needs. */
export const formatFor = (
  predict: Predict,
  lastValue: number,
  forecast?: Forecast,
): ReturnType<typeof forecastFormat> =>
  forecastFormat(
    predict,
    Math.max(Math.abs(lastValue), Math.abs(forecast?.[`hi${levelsKeyed(forecast, 'lo')[0]}`] ?? 0)),
  );

/** Such as "the return", or nothing for the series' own value. */
export const quantityInWords = (predict: Predict): string | undefined =>
  TARGETS[predict].isLevel ? undefined : `the ${predict}`;

export function forecastInWords(result: ForecastResult, model: string): Passage {
  const { predict, target } = result;
  const { interval, noChange, labels } = TARGETS[predict];
  const horizons = shownHorizons(result);
  const forecasts = result.forecasts.filter((row) => row.model === model && horizons.has(row.horizon));
  const format = formatFor(predict, target.lastValue, forecasts[0]);
  const columns: [string, (row: Forecast) => string][] = [
    ['Ahead', ({ horizon }) => horizons.get(horizon) ?? ''],
    ['Date', ({ ds }) => ds],
  ];
  if (interval) {
    columns.push(['Best guess', ({ value }) => format(value)]);
    for (const level of intervalLevelsOf(result))
      columns.push([intervalTitle(level), (row) => intervalInWords(row, level, format)]);
  }
  if (noChange) columns.push(['Chance of a rise', ({ pUp }) => percent(pUp)]);
  const rows = forecasts.map((row) => columns.map(([, cell]) => cell(row)));
  return {
    title: `${['Forecast', quantityInWords(predict)].filter(Boolean).join(' of ')}${labels.unit ?? ''} by ${model}`,
    rows: [columns.map(([title]) => title), ...rows],
    paragraphs: [],
  };
}
