import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scaled, SCALERS, scalingOf, unscaled } from '../../../src/numeric/statistics/scaling.ts';
import { noise } from '../../synthetic.ts';
import cases from './scaler-values.json';

it.each(cases)('$scaler scales $name as scikit-learn does', ({ scaler, values, expected }) => {
  const scaling = scalingOf(Float64Array.of(NaN, ...values), { scaler, range: [-2, 3] });
  scaled(Float64Array.from(values), scaling).forEach((value, i) =>
    expect(value).toBeCloseTo(expected[i], scaler === 'power' ? 3 : 6),
  );
});

it.each(SCALERS)('%s keeps the order and can be undone, at any size', (scaler) => {
  const check = (seed, power, positive) => {
    const values = noise(50, seed)
      .map((value) => 10 ** power * (positive ? Math.exp(value) : value))
      .sort();
    const scaling = scalingOf(values, { scaler, range: [0, 1] });
    const results = scaled(values, scaling);
    expect(results).toEqual(results.toSorted());
    results.forEach((result, i) => expect(unscaled(result, scaling) / values[i]).toBeCloseTo(1, 5));
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: -8, max: 12 }), fc.boolean(), check), { seed: 1 });
});
