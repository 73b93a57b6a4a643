import { readFileSync } from 'node:fs';
import { dataFolder, sandbox } from '@tapecast/testing';
import { backtest, read } from 'tapecast';
import { describe, expect, it } from 'vitest';

const { json, write, path } = sandbox();
const fileOf = (name) => `${dataFolder}/thesis/${name}.csv`;
const stocks = ['GS', 'JPM', 'MS', 'GE'];

describe.each([
  ['alone', (name) => [name]],
  ['with the others as inputs', () => stocks],
])('over the last ten years of GS, JPM, MS and GE, each %s', async (_, filesFor) => {
  const results = [];
  for (const target of stocks)
    results.push(await backtest(await read(filesFor(target).map(fileOf)), { target, from: '2014-08-26' }));

  it.each([1, 5, 21])(
    'the default is as good as no change and has better ranges at horizon %d',
    (horizon) => {
      const meanRatio = (ratio) =>
        results.reduce(
          (sum, { scores }) => sum + ratio(...scores.filter((score) => score.horizon === horizon)),
          0,
        ) / results.length;
      const rmse = meanRatio((auto, naive) => Math.sqrt(auto.point.loss / naive.point.loss));
      expect(rmse).toBeLessThanOrEqual(1.01);
      // Any lower would be a leak.
      expect(rmse).toBeGreaterThan(0.97);
      expect(meanRatio((auto, _, drift) => auto.interval.loss / drift.interval.loss)).toBeLessThanOrEqual(
        horizon < 21 ? 0.95 : 0.97,
      );
    },
  );
});

it('forecasts from files cut after a date what the backtest of the whole files did at that date', () => {
  const names = stocks.slice(0, 3);
  json(['forecast', ...names.map(fileOf), '--out', 'whole']);
  const cut = names.map((name) =>
    write(`${name}.csv`, readFileSync(fileOf(name), 'utf8').replace(/^2008-09-15[^]*/m, '')),
  );
  json(['forecast', ...cut, '--out', 'cut']);
  const rows = (file) => readFileSync(path(file), 'utf8').trim().split('\n');
  const withoutOutcome = (row) => row.split(',').toSpliced(4, 1).join();
  const whole = new Set(rows('whole/predictions.csv').map(withoutOutcome));
  const earlier = [...rows('cut/predictions.csv'), ...rows('cut/forecast.csv')].map(withoutOutcome);
  expect(earlier.length).toBeGreaterThan(3000);
  expect(earlier.filter((row) => !whole.has(row))).toEqual([]);
});
