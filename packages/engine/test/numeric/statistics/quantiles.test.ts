import fc from 'fast-check';
import { expect, it } from 'vitest';
import { expandingQuantiles, quantiles } from '../../../src/numeric/statistics/quantiles.ts';
import { NORMAL_QUANTILES } from '../../../src/scoring/distribution/distribution.ts';

const FIVE = [0.025, 0.1, 0.5, 0.9, 0.975];

it('interpolates as NumPy does, and skips missing values', () => {
  const expected = [1.1, 1.4, 4, 12.8, 15.2];
  quantiles(Float64Array.of(16, NaN, 1, 4, 2, 8), FIVE).forEach((value, k) =>
    expect(value).toBeCloseTo(expected[k], 12),
  );
  expect(NORMAL_QUANTILES[4]).toBeCloseTo(1.959963984540054, 12);
});

it('gives for each prefix what sorting that prefix gives', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 2, maxLength: 70 }), (list) => {
      const values = Float64Array.from(list);
      const found = expandingQuantiles(values, 2, FIVE);
      for (let count = 2; count <= values.length; count++) {
        expect(found.map((column) => column[count - 2])).toEqual(quantiles(values.subarray(0, count), FIVE));
      }
    }),
    { seed: 1 },
  );
});
