import { join } from 'node:path';
import { dataFolder, sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';

const { json } = sandbox();
const file = join(dataFolder, 'macro/datahacks2021/observations_train.csv');
const flags = [file, '--target', 'SP500', '--features', 'bank', '--horizon', '1m'];

it('takes the bank of 68 series through the whole funnel', () => {
  const { rows, stages, features } = json(['select', ...flags]);
  expect(stages.map(({ name }) => name)).toEqual([
    'features',
    'missing',
    'information',
    'spearman',
    'eliminate',
    'pca',
  ]);
  expect([rows, stages[0].columns, features.length]).toEqual([1711, 68 * 65, stages[4].columns]);
  for (const step of [1, 2, 3, 4]) expect(stages[step].columns).toBeLessThan(stages[step - 1].columns);
});

it('selects anew in each fold, from what was known then', () => {
  const [whole, cut] = [[], ['--as-of', '2015-12-31']].map((more) =>
    json(['backtest', ...flags, '--model', 'ridge', '--from', '2015-01-01', ...more]),
  );
  expect(new Set(whole.fits.map(({ columns }) => columns)).size).toBeGreaterThan(1);
  expect(cut.fits).toEqual(whole.fits.slice(0, 1));
  expect(whole.scores[0].point.verdict).not.toBe('better');
});
