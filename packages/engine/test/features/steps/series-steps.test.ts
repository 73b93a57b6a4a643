import { expect, it } from 'vitest';
import { builtIn } from '../../../src/backtest/catalogue/catalogue.ts';
import { shareOfYear } from '../../../src/series/dates.ts';
import { spacingOf } from '../../../src/series/spacing.ts';
import { mean } from '../../../src/numeric/statistics/mean.ts';
import { gap } from '../../peers/seeded.ts';
import { months, noise, weekdays } from '../../synthetic.ts';

/** Fits on the first four fifths. */
function stepped(name, times, values, given = {}) {
  const step = builtIn.steps[name];
  const rows = 0.8 * times.length;
  const inView = { times: times.subarray(0, rows), spacing: spacingOf(times) };
  const state = step.fit(
    [{ name: 'X', values: values.subarray(0, rows) }],
    inView,
    step.options?.parse(given) ?? given,
  );
  return step.apply([{ name: 'X', values }], state, times)[0]?.values;
}

function walk(rows, seed) {
  let level = 0;
  return noise(rows, seed).map((shock) => (level += shock));
}

it.each([
  ['daily', weekdays(2000)],
  ['monthly', months(150)],
])('takes a season off a %s trend, also on later rows', (_, times) => {
  const line = noise(times.length, 1).map((shock, i) => 50 + (times[i] - times[0]) / 3e10 + shock / 20);
  const season = times.map((time) => 160 * (shareOfYear(time) * (1 - shareOfYear(time))) ** 2 - 160 / 30);
  expect(
    gap(
      stepped(
        'deseason',
        times,
        line.map((value, i) => value + season[i]),
      ),
      [...line],
    ),
  ).toBeLessThan(0.004);
});

it('rarely finds a season in a random walk', () => {
  const times = weekdays(1500);
  const changed = Array.from({ length: 200 }, (_, seed) => walk(1500, seed)).filter(
    (values) => stepped('deseason', times, values) !== values,
  );
  expect(changed.length).toBeLessThan(7);
});

it('takes out a line only if it explains enough, and leaves the mean', () => {
  const [times, shocks] = [months(100), noise(100, 1)];
  const [steep, faint] = [1, 0.03].map((slope) => shocks.map((shock, i) => shock + slope * i));
  expect(stepped('detrend', times, faint)).toBe(faint);
  const flat = stepped('detrend', times, steep);
  expect(mean(flat.subarray(0, 80))).toBeCloseTo(mean(steep.subarray(0, 80)), 9);
  expect(
    gap(
      flat.map((value, i) => value - shocks[i]),
      Array(100).fill(39.5),
    ),
  ).toBeLessThan(0.02);
});

it('differences', () => {
  expect([...stepped('difference', months(5), Float64Array.of(1, 2, 4, 7, 11), { rows: 2 })]).toEqual([
    NaN,
    NaN,
    3,
    5,
    7,
  ]);
});

it('scales on the training rows, and leaves out what is constant or missing there', () => {
  const scaledBy = (valueAt) =>
    stepped(
      'scale',
      weekdays(250),
      new Float64Array(250).map((_, i) => valueAt(i)),
      { scaler: 'standard' },
    );
  const zigzag = scaledBy((i) => (i < 200 ? 2 * (i % 2) : i < 240 ? 1e9 : NaN));
  expect([0, 1, 220, 245].map((row) => zigzag[row])).toEqual([-1, 1, 5, 0]);
  expect([scaledBy((i) => (i < 200 ? 0.1 : i)), scaledBy((i) => (i < 190 ? NaN : i))]).toEqual([
    undefined,
    undefined,
  ]);
});
