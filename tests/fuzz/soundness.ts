import { expect } from 'vitest';

const rises = (values) => values.every((value, i) => i === 0 || value > values[i - 1]);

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
  for (const { cutoff, ds, value, lo80, hi80, lo95, hi95, pUp } of forecasts) {
    const bounds = [lo95, lo80, hi80, hi95].filter((bound) => bound !== null);
    expect([value, ...bounds].every(Number.isFinite), 'finite forecasts').toBe(true);
    expect(bounds, 'ordered bounds').toEqual(bounds.toSorted((a, b) => a - b));
    expect(pUp >= 0 && pUp <= 1, 'a probability').toBe(true);
    expect(Date.parse(ds)).toBeGreaterThan(Date.parse(cutoff));
  }
}
