import { expect, it, vi } from 'vitest';
import { createDataset } from '../../src/backtest/dataset.ts';
import { fitPipeline } from '../../src/backtest/pipeline.ts';
import { scale } from '../../src/steps/scale.ts';
import { barSeries } from '../synthetic.ts';

const target = barSeries('A', 300, 1);
const fold = { scale: 'log', levels: target.values.subarray(0, 250), trainingRows: 200, heldOutFrom: 160 };
const feature = (compute) => ({ kind: 'feature', of: 'target', compute });
const price = feature(({ values }) => ({ price: values }));

it('hands a step its training rows alone, less the held-out ones if it reads the outcome', () => {
  const counting = (readsOutcome) => ({
    kind: 'step',
    readsOutcome,
    fit: ([column], { levels }) => [column.values.length, levels?.length],
    apply: (table) => table,
  });
  const { states, table } = fitPipeline(
    [price, counting(false), counting(true)].map((stage) => ({ stage })),
    createDataset(target, []),
    fold,
  );
  expect(states).toEqual([null, [200, undefined], [160, 160]]);
  expect(table[0].values).toHaveLength(250);
});

it('makes a feature once for all folds of a dataset', () => {
  const counted = feature(vi.fn(price.compute));
  const [one, other] = [createDataset(target, []), createDataset(target, [])];
  for (const dataset of [one, one, one, other]) fitPipeline([{ stage: counted }], dataset, fold);
  expect(counted.compute).toHaveBeenCalledTimes(2);
});

it('standardises on the training rows, and leaves out what is constant or missing there', () => {
  const columns = feature(({ values }) => ({
    zigzag: values.map((_, i) => (i < 200 ? 2 * (i % 2) : i < 240 ? 1e9 : NaN)),
    constant: values.map((value, i) => (i < 200 ? 0.1 : value)),
    late: values.map((value, i) => (i < 190 ? NaN : value)),
  }));
  const { table } = fitPipeline(
    [{ stage: columns }, { stage: scale, options: { scaler: 'standard' } }],
    createDataset(target, []),
    fold,
  );
  expect(table.map(({ name }) => name)).toEqual(['zigzag']);
  expect([0, 1, 220, 245].map((row) => table[0].values[row])).toEqual([-1, 1, 5, 0]);
});
