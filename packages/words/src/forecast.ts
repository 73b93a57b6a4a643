import type { Forecast, ForecastResult, Predict } from '@tapecast/engine';
import { shownHorizons } from './horizons.ts';
import { amount, percent } from './figures.ts';
import type { Passage } from './passage.ts';

const SUBJECTS = {
  price: 'Forecast',
  return: 'Forecast of the return',
  direction: 'Forecast of the direction',
  volatility: 'Forecast of the volatility (a year)',
};

/** Prices get the digits of `like`. */
export const forecastFormat =
  (predict: Predict, like: number) =>
  (value: number | null): string => {
    if (value === null) return '';
    if (predict !== 'price') return percent(value, predict === 'return' ? 2 : 1, predict === 'return');
    return amount(value, like);
  };

export function forecastInWords(result: ForecastResult, model: string): Passage {
  const { predict, target } = result;
  const horizons = shownHorizons(result);
  const forecasts = result.forecasts.filter((row) => row.model === model && horizons.has(row.horizon));
  const format = forecastFormat(
    predict,
    Math.max(Math.abs(target.lastValue), Math.abs(forecasts[0].hi80 ?? 0)),
  );
  const columns: [string, (row: Forecast) => string][] = [
    ['Ahead', ({ horizon }) => horizons.get(horizon) ?? ''],
    ['Date', ({ ds }) => ds],
  ];
  if (predict !== 'direction') {
    columns.push(
      ['Best guess', ({ value }) => format(value)],
      ['Likely (80%)', ({ lo80, hi80 }) => `${format(lo80)} to ${format(hi80)}`],
      ['Very likely (95%)', ({ lo95, hi95 }) => `${format(lo95)} to ${format(hi95)}`],
    );
  }
  if (predict !== 'volatility') columns.push(['Chance of a rise', ({ pUp }) => percent(pUp)]);
  const rows = forecasts.map((row) => columns.map(([, cell]) => cell(row)));
  return {
    title: `${SUBJECTS[predict]} by ${model}`,
    rows: [columns.map(([title]) => title), ...rows],
    paragraphs: [],
  };
}
