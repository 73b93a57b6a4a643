import { expect, it } from 'vitest';
import { rolling } from '../../../src/numeric/kernels/rolling.ts';
import { atEveryLevel } from './levels.ts';
import { allStats } from './rolling-oracle.ts';

const roll = (values, window, stat) => [
  ...rolling(Float64Array.from(values), { window, stats: [stat], quantile: 0.3 })[stat],
];

/** From pandas 3.0: Series(values).rolling(6), with quantile(0.3) and rank(pct=True). */
const pandas = {
  values: [3.5, -1.25, 4, 4, 10.5, 2, 4, -7.75, 0.5],
  results: {
    sum: [22.75, 23.25, 16.75, 13.25],
    mean: [3.7916666666666665, 3.875, 2.7916666666666665, 2.2083333333333335],
    std: [3.8419287690776707, 3.8397591070274184, 5.925404346259136, 5.954864957886675],
    skew: [0.8886367357210128, 0.7926425869284209, -1.0218745462643852, -0.5838798339054729],
    kurt: [2.3656779831952868, 2.2147014464460275, 2.770984259973967, 1.8722178574453605],
    min: [-1.25, -1.25, -7.75, -7.75],
    max: [10.5, 10.5, 10.5, 10.5],
    median: [3.75, 4.0, 4.0, 3.0],
    quantile: [2.75, 3.0, 3.0, 1.25],
    rank: [0.3333333333333333, 0.6666666666666666, 0.16666666666666666, 0.3333333333333333],
  },
};

atEveryLevel('rolling', () => {
  it.each(Object.entries(pandas.results))('agrees with pandas on %s', (stat, results) => {
    const expected = [...Array(5).fill(NaN), ...results.map((value) => expect.closeTo(value, 12))];
    expect(roll(pandas.values, 6, stat)).toEqual(expected);
  });

  it.each([
    [[100_000, 0.1, 0.2, 0.3, 0.4], 3, 0.1],
    [[954_000_000, 0.6225, 0, 1.14, 0], 3, 1.14 / Math.sqrt(3)],
    [[1200, 1.3e17, 1.5e17, 1995, 1990], 2, 5 / Math.SQRT2],
  ])('forgets a spike once it has left the window: %j', (values, window, std) => {
    expect(roll(values, window, 'std').at(-1)).toBeCloseTo(std, 14);
  });

  it.each([4, 10, 21, 100])('is exact for a constant window of %i', (window) => {
    for (const level of [0, 0.1, -1e15 / 3]) {
      const values = [1000, ...Array(2 * window).fill(level)];
      const expected = { mean: level, median: level, std: 0, skew: 0, kurt: -3 };
      for (const [stat, value] of Object.entries(expected)) {
        expect(roll(values, window, stat).slice(window), stat).toEqual(Array(window + 1).fill(value));
      }
      expect(roll(values.slice(1), window, 'ema').at(-1)).toBe(level);
    }
  });

  it('averages as TA-Lib does, and starts afresh after a missing value', () => {
    expect(roll([1, 2, 6, 7, NaN, 3, 3, 6, 8], 3, 'ema')).toEqual([NaN, NaN, 3, 5, NaN, NaN, NaN, 4, 6]);
    expect(roll([2, 4, 7, Infinity, 1, 3, 6], 2, 'wilder')).toEqual([NaN, 3, 5, NaN, NaN, 2, 4]);
  });

  it('takes a window of one row', () => {
    const values = [1e17, 0.1, NaN, -3];
    const others = {
      std: Array(4).fill(NaN),
      skew: Array(4).fill(NaN),
      kurt: Array(4).fill(NaN),
      rank: [1, 1, NaN, 1],
    };
    for (const stat of allStats) expect(roll(values, 1, stat), stat).toEqual(others[stat] ?? values);
  });

  it('takes an empty input, and a window longer than the input', () => {
    for (const stat of allStats) {
      expect(roll([], 3, stat)).toEqual([]);
      expect(roll([1, 2], 2 ** 31 - 1, stat)).toEqual([NaN, NaN]);
    }
  });
});
