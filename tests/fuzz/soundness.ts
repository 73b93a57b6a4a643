import { expect } from 'vitest';

const rises = (values) => values.every((value, i) => i === 0 || value > values[i - 1]);

/** Rising, such as 80 and 95 for `lo80` and `lo95`. */
const levelsOf = (forecast, side) =>
  Object.keys(forecast)
    .filter((key) => key.startsWith(side))
    .map((key) => Number(key.slice(side.length)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);

export function expectSoundSeries({ series }) {
  expect(series.length).toBeGreaterThan(0);
  for (const { times, values } of series) {
    expect(values.length).toBe(times.length);
    expect(values.every(Number.isFinite), 'finite values').toBe(true);
    expect(
      times.every((time) => new Date(time).getTime() === time),
      'times that are dates',
    ).toBe(true);
    expect(rises(times), 'rising times').toBe(true);
  }
}

export function expectSoundForecasts({ forecasts }) {
  expect(forecasts.length).toBeGreaterThan(0);
  for (const forecast of forecasts) {
    const { cutoff, ds, value, pUp } = forecast;
    const levels = levelsOf(forecast, 'lo');
    expect(levels.length, 'some interval').toBeGreaterThan(0);
    expect(levelsOf(forecast, 'hi'), 'both bounds of each interval').toEqual(levels);
    const bounds = [
      ...levels.map((level) => forecast[`lo${level}`]).reverse(),
      ...levels.map((level) => forecast[`hi${level}`]),
    ].filter((bound) => bound !== null);
    expect([value, ...bounds].every(Number.isFinite), 'finite forecasts').toBe(true);
    expect(bounds, 'ordered bounds').toEqual(bounds.toSorted((a, b) => a - b));
    expect(pUp >= 0 && pUp <= 1, 'a probability').toBe(true);
    expect(Date.parse(ds)).toBeGreaterThan(Date.parse(cutoff));
  }
}
