import { describe, expect, it } from 'vitest';
import { native } from '../../../src/numeric/addon.ts';
import { fourierTrend } from '../../../src/numeric/kernels/fourier.ts';

const values = Float64Array.of(1, 2, 4);
const options = { window: 2, orders: [0] };

describe('fourierTrend', () => {
  it.each([
    [[1, 2], options, 'values must be a Float64Array, but got an instance of Array'],
    [values, undefined, 'options must be an object, but got undefined'],
    [values, { ...options, window: -1 }, 'window must be a whole number from 1 to 2147483647, but got -1'],
    [values, { window: 2, orders: 3 }, 'orders must be an array, but got 3'],
    [values, { window: 2, orders: [1, -1] }, /^orders\[1\] must be a whole number from 0 .* but got -1$/],
    [values, { window: 2, orders: [0.5] }, /^orders\[0\] must be .* but got 0.5$/],
  ])('names a bad argument (%#)', (input, given, message) => {
    const addon = native((loaded) => loaded);
    expect(() => addon.fourierTrend(input, given)).toThrow(message);
    expect(() => fourierTrend(input, given)).toThrow(expect.objectContaining({ code: 'bad-option' }));
  });

  it('takes an empty input, and no orders', () => {
    expect(fourierTrend(new Float64Array(0), options)).toEqual([new Float64Array(0)]);
    expect(fourierTrend(values, { window: 2, orders: [] })).toEqual([]);
  });
});
