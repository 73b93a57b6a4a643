import fc from 'fast-check';
import { expect, it } from 'vitest';
import { expandingQuantiles, NORMAL_QUANTILES, quantiles } from '../../src/statistics/quantiles.ts';

it('interpolates as NumPy does, and skips missing values', () => {
  const expected = [1.1, 1.4, 4, 12.8, 15.2];
  quantiles(Float64Array.of(16, NaN, 1, 4, 2, 8)).forEach((value, k) =>
    expect(value).toBeCloseTo(expected[k], 12),
  );
  expect(NORMAL_QUANTILES[4]).toBeCloseTo(1.959963984540054, 12);
});

it('gives for each prefix what sorting that prefix gives', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 2, maxLength: 70 }), (list) => {
      const values = Float64Array.from(list);
      const found = expandingQuantiles(values, 2);
      for (let count = 2; count <= values.length; count++) {
        expect(found.map((column) => column[count - 2])).toEqual(quantiles(values.subarray(0, count)));
      }
    }),
    { seed: 1 },
  );
});
