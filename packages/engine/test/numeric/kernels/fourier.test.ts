import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fourierTrend } from '../../../src/numeric/kernels/fourier.ts';
import { atEveryLevel } from './levels.ts';
import {
  anySeries,
  anyWindow,
  expectClose,
  expectSameBits,
  forAll,
  makeSeries,
  windowAt,
} from './rolling-series.ts';

/** Takes the line out, transforms, drops the high frequencies and transforms back at the last row. */
function trendOf(held, order) {
  const n = held.length;
  const slope = n === 1 ? 0 : (held[n - 1] - held[0]) / (n - 1);
  const residuals = held.map((value, row) => value - held[0] - slope * row);
  let rebuilt = 0;
  for (let frequency = 0; frequency < n; frequency++) {
    if (Math.min(frequency, n - frequency) > order) continue;
    const angle = (row) => (2 * Math.PI * ((frequency * row) % n)) / n;
    const real = residuals.reduce((sum, value, row) => sum + value * Math.cos(angle(row)), 0);
    const imaginary = residuals.reduce((sum, value, row) => sum - value * Math.sin(angle(row)), 0);
    rebuilt += (real * Math.cos(angle(n - 1)) - imaginary * Math.sin(angle(n - 1))) / n;
  }
  return held[n - 1] + rebuilt;
}

function expectTrends(values, { window, orders }, step) {
  const trends = fourierTrend(values, { window, orders });
  expect(trends.map((trend) => trend.length)).toEqual(orders.map(() => values.length));
  for (let row = values.length - 1; row >= 0; row -= step) {
    const held = windowAt(values, row, window);
    const spread = held ? Math.max(...held) - Math.min(...held) : 0;
    const tolerance = 1e-13 * spread + 4e-15 * Math.abs(values[row]);
    orders.forEach((order, i) => {
      expectClose(trends[i][row], held ? trendOf(held, order) : NaN, tolerance, `order ${order}, row ${row}`);
    });
  }
}

const anyCase = { values: anySeries, window: anyWindow, orders: fc.array(fc.nat(9), { maxLength: 3 }) };

atEveryLevel('fourierTrend', () => {
  it('rebuilds the last row of each window from its lowest frequencies', () => {
    forAll(anyCase, 60, ({ values, ...options }) =>
      expectTrends(values, options, Math.ceil(options.window / 8)),
    );
  });

  it.each([7, 252, 9001])('is right all along a long series, for a window of %i', (window) => {
    expectTrends(makeSeries({ length: 30_011 }), { window, orders: [6, 2] }, 1999);
  });

  it('does not show a jump before it comes', () => {
    const [trend] = fourierTrend(Float64Array.of(0, 0, 0, 0, 1, 1, 1, 1), { window: 4, orders: [1] });
    expect([...trend.subarray(0, 4)]).toEqual([NaN, NaN, NaN, 0]);
    expect(trend[4]).toBeCloseTo(11 / 12, 14);
    expect(trend[7]).toBe(1);
  });

  it('leaves a straight line as it is', () => {
    const line = Float64Array.from({ length: 100 }, (_, row) => 7 - 0.3 * row);
    for (const trend of fourierTrend(line, { window: 21, orders: [0, 1, 9] })) {
      for (let row = 20; row < line.length; row++) expect(trend[row]).toBeCloseTo(line[row], 12);
    }
  });

  it('gives the values themselves once it keeps every frequency', () => {
    const values = makeSeries({ length: 50 });
    for (const trend of fourierTrend(values, { window: 21, orders: [10, 2 ** 31 - 1] })) {
      expectSameBits(trend, values.slice().fill(NaN, 0, 20), 'trend');
    }
  });

  it('gives NaN alone for a window longer than the input', () => {
    const trends = fourierTrend(Float64Array.of(1, 2), { window: 2 ** 31 - 1, orders: [3] });
    expect(trends).toEqual([Float64Array.of(NaN, NaN)]);
  });

  it('keeps every bit of the earlier rows when the input is cut, or what follows changes', () => {
    forAll({ ...anyCase, future: anySeries, at: fc.noBias(fc.nat()) }, 200, (given) => {
      const { values, future, at, ...options } = given;
      const past = values.slice(0, at % (values.length + 1));
      const expected = fourierTrend(past, options);
      for (const longer of [values, Float64Array.of(...past, ...future)]) {
        fourierTrend(longer, options).forEach((trend, i) => {
          expectSameBits(trend.subarray(0, past.length), expected[i], `order ${options.orders[i]}`);
        });
      }
    });
  });

  it.each([5, 252])('keeps them too far into a long series, for a window of %i', (window) => {
    const values = makeSeries({ length: 20_011 });
    const [whole] = fourierTrend(values, { window, orders: [1] });
    for (const length of [8191, 8192 + window, 8600, 17_389]) {
      const [cut] = fourierTrend(values.subarray(0, length), { window, orders: [1] });
      expectSameBits(whole.subarray(0, length), cut, `${length} rows`);
    }
  });

  it('gives an order the same bits alone as among others', () => {
    forAll(anyCase, 50, ({ values, window, orders }) => {
      fourierTrend(values, { window, orders }).forEach((trend, i) => {
        expectSameBits(trend, fourierTrend(values, { window, orders: [orders[i]] })[0], `order ${orders[i]}`);
      });
    });
  });
});
