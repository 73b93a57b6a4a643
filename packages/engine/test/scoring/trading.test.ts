import { expect, it } from 'vitest';
import { equityCurves } from '../../src/index.ts';
import { detailsOf } from '../../src/scoring/details-of.ts';
import { DAY, noise, priceSeries } from '../synthetic.ts';
import { pricePredictions } from './price-predictions.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 12));

it('trades at the close after the cutoff, and pays for each trade', () => {
  const prices = [100, 200, 220, 110, 55, 110];
  const ups = [1, 1, 0, 1, 0, 1];
  const quarters = Float64Array.from(prices, (_, i) => (i * 365.25 * DAY) / 4);
  const [predictions, context] = pricePredictions(
    prices,
    prices.map((price, i) => price + ups[i]),
    { times: quarters },
  );
  const curves = equityCurves(predictions, predictions.forecasts[0], 100);
  // Buys at 200, sells at 110, buys at 55 and sells at 110.
  const equity = [1, 0.99, 0.99 * 1.1, 0.99 ** 2 * 0.55, 0.99 ** 3 * 0.55, 0.99 ** 4 * 1.1];
  expect([...curves.rule]).toEqual(near(equity));
  expect([...curves.buyAndHold]).toEqual(near([1, ...prices.slice(1).map((price) => (0.99 * price) / 200)]));

  const returns = [-0.01, 0.1, -0.505, -0.01, 0.98];
  const deviation = Math.sqrt(returns.reduce((sum, value) => sum + (value - 0.111) ** 2, 0) / 4);
  const { rule, buyAndHold } = detailsOf(predictions, { ...context, cost: 100 })[0].trading;
  expect(Object.values(rule)).toEqual(
    near([
      equity[5] - 1,
      equity[5] ** 0.8 - 1,
      2 * deviation,
      (2 * 0.111) / deviation,
      1 - equity[4] / equity[2],
      4,
      0.75,
    ]),
  );
  expect(buyAndHold).toMatchObject({ trades: 1, timeInMarket: 1, worstDrawdown: expect.closeTo(0.75, 12) });
});

it('earns nothing by knowing only the very next change, and much by knowing the one after', () => {
  const sharpes = (ahead) =>
    Array.from({ length: 20 }, (_, seed) => {
      const { values } = priceSeries('A', noise(2600, seed));
      const knowing = values.map((price, i) => (price * values[i + ahead]) / values[i + ahead - 1] || price);
      const [predictions, context] = pricePredictions(values, knowing);
      const [{ overall, trading }] = detailsOf(predictions, { ...context, cost: 0 });
      expect(overall.directionAccuracy).toBeCloseTo(ahead === 1 ? 1 : 0.5, 1);
      return trading.rule.sharpe;
    }).reduce((sum, sharpe) => sum + sharpe / 20, 0);
  // The standard error over these 200 years is 0.07.
  expect(Math.abs(sharpes(1))).toBeLessThan(0.25);
  expect(sharpes(2)).toBeGreaterThan(9);
});

it('stays in cash on a forecast of no change', () => {
  const { values } = priceSeries('A', noise(100, 1));
  expect(detailsOf(...pricePredictions(values, values))[0].trading.rule).toEqual({
    ...{ totalReturn: 0, yearlyReturn: 0, volatility: 0, sharpe: null },
    ...{ worstDrawdown: 0, trades: 0, timeInMarket: 0 },
  });
});
