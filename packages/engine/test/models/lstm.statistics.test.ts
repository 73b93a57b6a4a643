import { expect, it } from 'vitest';
import { runInline as run } from '../inline.ts';
import { marketNoise, noise, priceSeries, weekdays } from '../synthetic.ts';

const runInline = (series, options) => run(series, { models: ['lstm'], skipInputTest: true, ...options });

function persistent(shocks) {
  let level = 0;
  return shocks.map((shock) => (level = 0.9 * level + Math.sqrt(0.19) * shock));
}

/** The share of the attainable R² that the default reaches, where `signal` moves the return `lead` rows later. */
function recovered(input, signal, shocks, lead, share = 0.2) {
  const planted = shocks.map((_, i) => Math.sqrt(share) * (signal[i - lead] ?? 0));
  const percents = shocks.map((shock, i) => planted[i] + Math.sqrt(1 - share) * shock);
  const [{ point, outcomes }] = runInline([
    priceSeries('A', percents),
    { name: 'B', times: weekdays(input.length), values: input },
  ]).scores;
  const squares = (values) => values.slice(-outcomes).reduce((sum, value) => sum + value * value, 0);
  return point.skill / (1 - squares(percents.map((value, i) => value - planted[i])) / squares(percents));
}

const white = noise(3000, 11);
it.each([
  ['its level', white, white, noise(3000, 12), 2],
  ['its level, under clustered volatility', white, white, marketNoise(3000, 13), 2],
  ['a persistent level', persistent(white), persistent(white), noise(3000, 14), 2],
  ['its return', priceSeries('B', white).values, white, noise(3000, 15), 2],
  ['its level a week earlier', white, white, noise(3000, 16), 6],
])('recovers at least 0.7 of an R² of 0.2 planted in an input as %s', (_, ...planting) => {
  expect(recovered(...planting)).toBeGreaterThan(0.7);
});

it('learns a strong signal that no straight line can', () => {
  const input = noise(4000, 17);
  expect(
    recovered(
      input,
      input.map((value) => (Math.abs(value) - 0.8) / 0.6),
      noise(4000, 18),
      2,
      0.7,
    ),
  ).toBeGreaterThan(0.3);
});

it('gains nothing from an input that is not public until the outcome is', () => {
  expect(recovered(white, white, noise(3000, 19), 1)).toBeLessThan(0.02);
});
