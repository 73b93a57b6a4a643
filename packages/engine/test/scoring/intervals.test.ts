import fc from 'fast-check';
import jStat from 'jstat';
import { expect, it } from 'vitest';
import { PROBABILITIES } from '../../src/scoring/distribution/distribution.ts';
import { quantileAt } from '../../src/scoring/distribution/intervals.ts';
import { runInline } from '../inline.ts';
import { barSeries } from '../synthetic.ts';
import { sliceSeries } from '../../src/series/series.ts';

const OTHERS = [0.0005, 0.005, 0.05, 0.25, 0.75, 0.95, 0.995, 0.9995];
const fiveOf = (inverse) => PROBABILITIES.map((probability) => Float64Array.of(inverse(probability)));

it('gives every quantile of a normal distribution from five', () => {
  const inverse = (probability) => jStat.normal.inv(probability, 3, 2);
  for (const probability of OTHERS)
    expect(quantileAt(fiveOf(inverse), probability)[0]).toBeCloseTo(inverse(probability), 8);
});

it.each([4, 6, 12])("is within 3%% of Student's t with %i degrees, up to a level of 99", (degrees) => {
  const inverse = (probability) => jStat.studentt.inv(probability, degrees);
  for (const probability of OTHERS.slice(1, -1))
    expect(Math.abs(quantileAt(fiveOf(inverse), probability)[0] / inverse(probability) - 1)).toBeLessThan(
      0.03,
    );
});

it('keeps all quantiles finite and in order, whatever the five, ties included', () => {
  const five = fc.array(
    fc.integer({ min: -6, max: 6 }).map((root) => root ** 3),
    { minLength: 5, maxLength: 5 },
  );
  const property = fc.property(five, (given) => {
    const known = given.sort((a, b) => a - b).map((value) => Float64Array.of(value));
    const all = [...OTHERS, ...PROBABILITIES]
      .sort()
      .map((p) => (known[PROBABILITIES.indexOf(p)] ?? quantileAt(known, p))[0]);
    expect(all.every((value, i) => Number.isFinite(value) && (i === 0 || value >= all[i - 1]))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

const series = barSeries('A', 4000, 3);
const options = { models: ['garch'], horizons: [1], refit: '4y' };

it('covers as often as each level says, and moves no verdict', () => {
  const [usual, asked] = [undefined, [99, 50, 90]].map((level) => runInline([series], { ...options, level }));
  const { coverage50, coverage90, coverage99, below90, above90 } = asked.scores[0].interval;
  expect(asked.scores[0].interval).toMatchObject(usual.scores[0].interval);
  expect(below90 + coverage90 + above90).toBeCloseTo(1, 12);
  expect(Math.abs(coverage50 - 0.5)).toBeLessThan(0.025);
  expect(Math.abs(coverage90 - 0.9)).toBeLessThan(0.015);
  expect(Math.abs(coverage99 - 0.99)).toBeLessThan(0.005);
  expect(Object.keys(asked.forecasts[0]).filter((key) => /\d/.test(key))).toEqual([
    'lo50',
    'hi50',
    'lo90',
    'hi90',
    'lo99',
    'hi99',
  ]);
});

it('gives the same intervals whatever follows a cutoff, even a fall below zero', () => {
  const sinking = {
    ...series,
    high: undefined,
    low: undefined,
    values: series.values.map((value, row) => (row < 3000 ? value : value - 1e4)),
  };
  const [early, whole] = [sliceSeries(sinking, 0, 2900), sinking].map(
    (one) => runInline([one], { ...options, level: [99] }).predictions.tracks[0].forecasts[0].intervals[0],
  );
  expect(whole.lower.subarray(0, early.lower.length)).toEqual(early.lower);
  expect(whole.upper.subarray(0, early.upper.length)).toEqual(early.upper);
});
