import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sinceEarlier, sliceSeries } from '../../src/index.ts';
import { revisionsOf } from '../../src/workflows/previous/revisions.ts';
import { planOf } from '../inline.ts';
import { noise, priceSeries } from '../synthetic.ts';

const series = priceSeries('A', noise(100, 1));
const { times, values } = series;

describe('revisions', () => {
  const earlier = {
    predict: 'price',
    cutoffs: times.slice(20, 79),
    ds: times.slice(21, 80),
    y: values.slice(21, 80),
  };
  const revisionsIn = (now) => revisionsOf(earlier, times, now.subarray(1));

  it('are none where prices were only rounded anew', () => {
    expect(revisionsIn(values.map((value) => Number(value.toFixed(4))))).toMatchObject({
      changed: [],
      factor: null,
    });
  });

  it('name the dates of just the outcomes that changed', () => {
    fc.assert(
      fc.property(fc.uniqueArray(fc.integer({ min: 0, max: 99 })), (rows) => {
        const { changed, factor } = revisionsIn(
          values.map((value, i) => (rows.includes(i) ? 1.001 * value : value)),
        );
        expect(changed).toEqual([...times.filter((_, i) => rows.includes(i) && i >= 21 && i < 80)]);
        expect(factor).toBeNull();
      }),
      { seed: 1 },
    );
  });

  it.each([0.25, 0.993, 10])('find the factor %f of a split or a dividend', (factor) => {
    expect(revisionsIn(values.map((value) => factor * value)).factor).toBeCloseTo(factor, 12);
  });

  it('tell another series from a rescaled one', () => {
    const { error, factor } = revisionsIn(priceSeries('B', noise(100, 2)).values);
    expect(error).toBeGreaterThan(0.5);
    expect(factor).toBeNull();
  });
});

describe('the forecasts of an earlier run', () => {
  const CUTOFF = 79;
  const horizons = Float64Array.of(1, 5, 30);
  const outcomes = horizons.map((horizon) => values[CUTOFF + horizon] ?? 100);
  const shifted = (...shifts) => outcomes.map((outcome, i) => outcome + shifts[i]);
  const model = {
    name: 'mine',
    value: shifted(0.5, 2, 0),
    ranges: [
      { level: 50, lower: shifted(0, 1, -1), upper: shifted(1, 3, 1) },
      { level: 99, lower: shifted(-2, -1, -2), upper: shifted(3, 5, 2) },
    ],
  };
  const given = {
    name: 'A',
    horizons,
    cutoffs: new Float64Array(3).fill(times[CUTOFF]),
    ds: horizons.map((horizon) => times[CUTOFF + horizon] ?? Date.parse('2000-06-02')),
    models: [model],
    baselines: [],
  };
  const since = (target, result = {}) =>
    sinceEarlier(
      { predict: 'price', forecast: { series: [given] } },
      planOf([target], { models: ['naive'], horizons: [1] }).dataset,
      { predict: 'price', forecasts: [], scores: [], ...result },
    );

  it('are checked at their own levels once due, and an outcome on a bound is within it', () => {
    expect(since(series)).toMatchObject({
      cutoff: '2000-04-21',
      pending: 1,
      matured: [
        { ds: '2000-04-24', outcome: values[80], held50: true, held99: true },
        { ds: '2000-04-28', outcome: values[84], held50: false, held99: true },
      ],
    });
  });

  it('fall due on the very row of their outcome', () => {
    expect([80, 81, 84, 85].map((rows) => since(sliceSeries(series, 0, rows)).pending)).toEqual([3, 2, 2, 1]);
  });

  it('are paired with the present ones by model and horizon, if both predict the same', () => {
    const forecasts = [
      { model: 'mine', horizon: 5 },
      { model: 'mine', horizon: 6 },
      { model: 'other', horizon: 1 },
    ];
    expect(since(series, { forecasts }).forecasts).toMatchObject([
      { before: { value: model.value[1] }, now: forecasts[0] },
    ]);
    expect(since(series, { forecasts, predict: 'return' }).forecasts).toEqual([]);
  });

  it.each([
    ['lacks their cutoff', sliceSeries(series, 0, 70), /no row for 2000-04-21/],
    ['has another name and no proof of being the same', { ...series, name: 'B' }, /not compared/],
  ])('are not checked on a series that %s', (_, target, note) => {
    expect(since(target)).toMatchObject({ matured: [], notes: [expect.stringMatching(note)] });
  });
});
