import { readFileSync } from 'node:fs';
import { barSeries, csvOf } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { csvParse } from 'd3-dsv';
import { parquetReadObjects } from 'hyparquet';
import { expect, it } from 'vitest';

const { cli, json, write, path } = sandbox();
write('A.csv', csvOf(barSeries('A', 1900, 1)));
const run = ['backtest', 'A.csv', '--model', 'garch', '--horizon', '1d,1w'];

it('adds the tables to the usual screen', () => {
  const { stdout } = cli([...run, '--scores', '--cost', '2.5']);
  expect(stdout.startsWith(cli(run).stdout)).toBe(true);
  expect(stdout).toMatch(/MdAPE\n +1 day +garch +[\d.]+ /);
  expect(stdout).toMatch(/\n +2006 +260 +[-+]?[\d.]+% \/ [\d.]+% /);
  expect(stdout).toMatch(/buy and hold[^]*costs 2.5 basis points/);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
});

it('leaves out what volatility does not have', () => {
  const { stdout } = cli([...run, '--scores', '--predict', 'volatility']);
  expect(stdout).toMatch(/QLIKE/);
  expect(stdout).not.toMatch(/direction|trading|MASE|NaN|null/);
});

it('says so when no outcome is known', () => {
  expect(cli([...run, '--scores', '--from', '2007-04-13']).stdout).toMatch(/No outcome is known yet/);
});

it.each(['-1', 'cheap', '5000'])('refuses --cost %s', (cost) => {
  expect(cli([...run, `--cost=${cost}`])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--cost/),
  });
});

it('writes the details as CSV, with names as text, and as Parquet', async () => {
  const named = run.with(1, '@A=A.csv');
  const { details } = json([...named, '--out', 'csv']);
  cli([...named, '--out', 'parquet', '--format', 'parquet']);
  const rows = csvParse(readFileSync(path('csv/scores.csv'), 'utf8'));
  const { buffer } = new Uint8Array(readFileSync(path('parquet/scores.parquet')));
  const records = await parquetReadObjects({ file: buffer });
  const [{ overall, years, tests, trading }] = details;

  expect(records).toHaveLength(details.flatMap((entry) => [entry, ...entry.years, ...entry.regimes]).length);
  expect(records[0]).toMatchObject({
    unique_id: '@A',
    model: 'garch',
    horizon: 1,
    period: 'all',
    ...overall,
  });
  expect(records[0]).toMatchObject({
    clarkWest: tests.clarkWest,
    'buyAndHold-sharpe': trading.buyAndHold.sharpe,
  });
  expect(records[1]).toMatchObject({ ...years[0], clarkWest: null });
  const asText = (record) => Object.values({ ...record, unique_id: "'@A" }).map((cell) => String(cell ?? ''));
  expect(rows.map(Object.values)).toEqual(records.map(asText));
});
