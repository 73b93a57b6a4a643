import { createRequire } from 'node:module';
import { keepsTheContract } from '@tapecast/contract';
import { applySaved, catalogueWith, exportableOf } from '@tapecast/engine';
import { barSeries, csvOf, fitInline, noise, priceSeries, weekdays } from '@tapecast/engine/testing';
import { root, sandbox } from '@tapecast/testing';
import { describe, expect, it } from 'vitest';
import { defineTfjsModel } from '../../src/define.ts';
import { exportedAndOurs } from '../exported.ts';

const tf = createRequire(import.meta.url)('@tensorflow/tfjs-node');

const box = sandbox();

const builds = {
  layered: ({ tf, lookback, inputs, outputs, options }) =>
    tf.sequential({
      layers: [
        tf.layers.flatten({ inputShape: [lookback, inputs] }),
        tf.layers.dense({
          units: options.units,
          activation: 'tanh',
          kernelRegularizer: 'l1l2',
          name: 'tanh',
        }),
        tf.layers.batchNormalization(),
        tf.layers.dropout({ rate: 0.1 }),
        tf.layers.dense({ units: outputs, kernelInitializer: 'zeros' }),
      ],
    }),
  branching({ tf, lookback, inputs, outputs }) {
    const window = tf.input({ shape: [lookback, inputs] });
    const sides = [
      tf.layers.gru({ units: 3, recurrentDropout: 0.1 }).apply(window),
      tf.layers.flatten().apply(window),
    ];
    const head = tf.layers.dense({ units: outputs, kernelInitializer: 'zeros' });
    return tf.model({ inputs: window, outputs: head.apply(tf.layers.concatenate().apply(sides)) });
  },
  linear: ({ tf, lookback, inputs, outputs }) =>
    tf.sequential({
      layers: [
        tf.layers.flatten({ inputShape: [lookback, inputs] }),
        tf.layers.dense({ units: outputs, kernelInitializer: 'zeros' }),
      ],
    }),
  twoWay: ({ tf, lookback, inputs, outputs }) =>
    tf.sequential({
      layers: [
        tf.layers.bidirectional({ inputShape: [lookback, inputs], layer: tf.layers.lstm({ units: 2 }) }),
        tf.layers.dense({ units: outputs }),
      ],
    }),
  // TensorFlow.js has no gradient for this.
  dilated: ({ tf, lookback, inputs, outputs }) =>
    tf.sequential({
      layers: [
        tf.layers.conv1d({ inputShape: [lookback, inputs], filters: 2, kernelSize: 2, dilationRate: 2 }),
        tf.layers.flatten(),
        tf.layers.dense({ units: outputs }),
      ],
    }),
  misshapen: ({ tf, lookback, inputs }) =>
    tf.sequential({ layers: [tf.layers.dense({ inputShape: [lookback, inputs], units: 2 })] }),
  throwing({ tf }) {
    tf.variable(tf.ones([3]));
    throw new Error('no luck');
  },
};
const catalogue = catalogueWith(
  Object.entries(builds).map(([name, build]) =>
    defineTfjsModel({ name, build, options: { units: 4, lookback: 4, epochs: 2 } }),
  ),
);

const lead = noise(900, 1);
const planted = [
  priceSeries(
    'A',
    noise(900, 2).map((shock, i) => (lead[i - 2] ?? 0) + shock / 2),
  ),
  { name: 'B', times: weekdays(900), values: lead },
];
const fit = (spec) => fitInline(planted, { models: [spec], horizons: [1, 2], refit: 'never' }, catalogue);

it('runs on the real TensorFlow', () => expect(tf.getBackend()).toBe('tensorflow'));

describe('a plugin', () => keepsTheContract({ model: 'layered' }, catalogue));

it.each(['adamw', 'rmsprop', 'sgd'])(
  'with %s, trains as our own kernels do on the same features and folds',
  (optimiser) => {
    const options = {
      optimiser,
      loss: 'squared',
      lookback: 1,
      epochs: 30,
      rate: 0.02,
      seeds: 1,
      schedule: 'cosine',
    };
    const [theirs, ours] = ['linear', 'lstm'].map((model) => fit({ model, ...options }).result);
    expect(theirs.fits[0].curves.heldOut[0]).toBeCloseTo(ours.fits[0].curves.heldOut[0], 6);
    expect(theirs.scores[0].point.verdict).toBe('better');
    expect(theirs.scores[0].point.skill).toBeCloseTo(ours.scores[0].point.skill, 1);
  },
);

it.each(Object.keys(builds))('%s leaks no tensor', (model) => {
  const before = tf.memory().numTensors;
  for (const optimiser of ['adamw', 'rmsprop', 'sgd']) fit({ model, optimiser });
  expect(tf.memory().numTensors).toBe(before);
});

it.each([
  ['misshapen', 'build must return a tf.LayersModel from [4, 12] to [8], but gave [4, 12] to [4, 2].'],
  ['throwing', 'throwing: no luck'],
])('fails %s alone, and says why', (model, message) => {
  expect(fit({ model }).result.failed).toMatchObject([{ model, message: expect.stringContaining(message) }]);
});

it.each(['layered', 'branching', 'twoWay'])('exports %s', async (model) => {
  const saved = fit({ model, seeds: 2, rate: 0.02, epochs: 4 }).model;
  expect((await exportedAndOurs(tf, saved, planted, catalogue)).largestGap).toBeLessThan(1e-5);
});

it('refuses a plugin that has changed since the fit', () => {
  const saved = fit({ model: 'layered', rate: 0.02, epochs: 4 }).model;
  const build = ({ tf, ...rest }) => {
    const dense = (layer) => tf.layers.dense({ ...layer, activation: undefined });
    return builds.layered({ tf: { ...tf, layers: { ...tf.layers, dense } }, ...rest });
  };
  const changed = catalogueWith([defineTfjsModel({ name: 'layered', build, options: { units: 4 } })]);
  expect(() => applySaved(saved, { series: planted }, undefined, changed)).toThrow('builds another network');
  expect(() => exportableOf(saved, {}, changed)).toThrow('builds another network');
});

it('is fitted on worker threads, saved, served and exported from the command line', async () => {
  const { write, json, cli, path } = box;
  write('A.csv', csvOf(barSeries('A', 700, 1)));
  write(
    'mine.mjs',
    `import { defineTfjsModel } from '${root}dist/tfjs.js';
    export default defineTfjsModel({ name: 'mine', options: { units: 4 }, build: ${builds.layered} });`,
  );
  const flags = [
    '--plugin',
    'mine.mjs',
    '--model',
    'mine',
    '--set',
    'mine.units=3,mine.epochs=2',
    '--refit',
    '100',
  ];
  const { forecasts } = json(['fit', 'A.csv', ...flags, '--out', 'a.tapecast']);
  expect(json(['forecast', 'A.csv', ...flags, '--threads', '1']).forecasts).toEqual(forecasts);
  expect(json(['predict', 'a.tapecast', 'A.csv', '--plugin', 'mine.mjs']).forecasts).toEqual(forecasts);
  expect(cli(['predict', 'a.tapecast', 'A.csv']).stderr).toContain(
    'Give the module that defines it in --plugin',
  );
  json(['export', 'a.tapecast', '--plugin', 'mine.mjs', '--out', 'web']);
  expect((await tf.loadLayersModel(`file://${path('web/model.json')}`)).inputs[0].shape).toEqual([
    null,
    21,
    10,
  ]);
});
