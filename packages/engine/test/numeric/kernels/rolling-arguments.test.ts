import { describe, expect, it } from 'vitest';
import { native } from '../../../src/numeric/addon.ts';
import { rolling } from '../../../src/numeric/kernels/rolling.ts';

const values = Float64Array.of(1, 2, 4);
const options = { window: 2, stats: ['sum'] };

describe('rolling', () => {
  it.each([
    [undefined, options, 'values must be a Float64Array, but got undefined'],
    [new Float32Array(3), options, 'values must be a Float64Array, but got an instance of Float32Array'],
    [[values, [1]], options, 'columns[1] must be a Float64Array, but got an instance of Array'],
    [[1, 2], { window: 2, stats: [] }, 'columns[0] must be a Float64Array, but got 1'],
    [values, null, 'options must be an object, but got null'],
    [values, { ...options, window: 0 }, 'window must be a whole number from 1 to 2147483647, but got 0'],
    [values, { ...options, window: 2.5 }, /^window must be .* but got 2.5$/],
    [values, { ...options, window: '2' }, /^window must be .* but got "2"$/],
    [values, { ...options, window: NaN }, /^window must be .* but got NaN$/],
    [values, { window: 2, stats: 'mean' }, 'stats must be an array, but got "mean"'],
    [values, { window: 2, stats: ['sum', 'avg'] }, /^stats\[1\] must be one of sum, mean, .* but got "avg"$/],
    [values, { window: 2, stats: Array(2 ** 32 - 1) }, /^stats\[0\] must be .* but got undefined$/],
    [values, { window: 2, stats: ['quantile'] }, 'quantile must be a number from 0 to 1, but got undefined'],
    [values, { ...options, quantile: 90 }, 'quantile must be a number from 0 to 1, but got 90'],
  ])('names a bad argument (%#)', (input, given, message) => {
    const addon = native((loaded) => loaded);
    expect(() => addon.rolling(input, given)).toThrow(message);
    expect(() => rolling(input, given)).toThrow(expect.objectContaining({ code: 'bad-option' }));
  });

  it('gives each statistic once, and nothing for none', () => {
    expect(Object.keys(rolling(values, { window: 2, stats: ['max', 'sum', 'max'] }))).toEqual(['max', 'sum']);
    expect(rolling(values, { window: 2, stats: [] })).toEqual({});
    expect(rolling([], options)).toEqual({ sum: [] });
  });

  it('reads a view alone, also of shared memory, and leaves it as it was', () => {
    const whole = new Float64Array(new SharedArrayBuffer(40));
    whole.set([NaN, 4, 2, 1, NaN]);
    const { median } = rolling(whole.subarray(1, 4), { window: 2, stats: ['median'] });
    expect([...median]).toEqual([NaN, 3, 1.5]);
    expect([...whole]).toEqual([NaN, 4, 2, 1, NaN]);
  });

  it('survives a getter that takes the values away', () => {
    const doomed = values.slice();
    const stats = Object.defineProperty([], 0, {
      get() {
        structuredClone(doomed.buffer, { transfer: [doomed.buffer] });
        return 'sum';
      },
    });
    expect(rolling(doomed, { window: 2, stats }).sum.length).toBe(0);
  });

  it.each([3, 600_000])('gives %i rows a buffer of their own, which can be transferred', (length) => {
    const { sum } = rolling(new Float64Array(length).fill(1), options);
    expect([sum.byteOffset, sum.buffer.byteLength]).toEqual([0, 8 * length]);
    const moved = structuredClone(sum, { transfer: [sum.buffer] });
    expect([sum.length, moved.length, moved.at(-1)]).toEqual([0, length, 2]);
  });
});
