import { expect, it } from 'vitest';
import { scale, scaledBy, scalingsOf } from '../../../src/features/steps/scale.ts';
import { noise } from '../../synthetic.ts';

it("gives a pool's columns in their order, also to a series that is the others' input", () => {
  const table = ['change', 'B.rsi'].map((name, seed) => ({ name, values: noise(100, seed), sources: ['B'] }));
  const own = scaledBy(table, scalingsOf(table)).map(({ values }) => values);
  const aligned = scaledBy(table, scale.align(scalingsOf(table), ['B.rsi', '*.rsi', 'change'], 'B'));
  expect(aligned.map(({ values }) => values)).toEqual([new Float64Array(100), own[1], own[0]]);
});
