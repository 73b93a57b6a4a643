import { barSeries, csvOf } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';

const { cli, json, write } = sandbox();
const files = ['A', 'B', 'C', 'D'].map((name, i) => {
  write(`${name}.csv`, csvOf(barSeries(name, 1500, i + 1)));
  return `${name}.csv`;
});
write('tiny.csv', csvOf(barSeries('A', 4, 1)));
write('shared.yaml', 'lags: { B: 14d }\nhorizons: [1w]');

it('shows each test with its figure and a sentence on one screen', () => {
  const { status, stdout, stderr } = cli(['diagnose', 'A.csv', '--config', 'shared.yaml']);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/The level is the log of the value/);
  expect(stdout).toMatch(
    /Returns +ADF -[\d.]+ \(p < 0.001\).*KPSS.*\n +Both tests find the returns stationary/,
  );
  for (const label of ['Level', 'ACF', 'PACF', 'Memory', 'Volatility', 'Trend', 'Season', 'Missing'])
    expect(stdout).toMatch(new RegExp(`^  ${label} .+\n {15}[A-Z]`, 'm'));
  expect(stdout.split('\n').length).toBeLessThan(32);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
});

it('gives many series a line each, and goes on past one that cannot be tested', () => {
  const { status, stdout, stderr } = cli(['diagnose', 'tiny.csv', ...files]);
  expect(status).toBe(3);
  expect(stdout.match(/^[A-D] +log +\w+ +stationary/gm)).toHaveLength(4);
  expect(stderr).toMatch(/Failed: tiny\. A diagnosis needs at least 20 values, but got 4/);
});

it('follows its flags', () => {
  const flags =
    '--target B --train-from 2001-01-01 --as-of 2003-12 --terms trend --lags 2 --acf-lags 6 --period 5';
  const { series } = json(['diagnose', ...files, ...flags.split(' ')]);
  expect(series).toMatchObject([
    {
      ...{ name: 'B', first: '2001-01-01', last: '2003-12-31', ljungBox: { lags: 6 }, arch: { lags: 6 } },
      level: { stationarity: { adf: { terms: 'trend', lags: 2 }, kpss: { terms: 'trend', lags: 2 } } },
      changes: {
        stationarity: { adf: { terms: 'constant', lags: 2 } },
        acf: { band: expect.objectContaining({ length: 7 }) },
      },
      season: {
        labels: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'],
        profile: expect.objectContaining({ length: 5 }),
      },
    },
  ]);
});

it.each([
  [['tiny.csv'], /at least 20 values/],
  [['A.csv', '--target', 'Z'], /no series "Z"\. The choices are: A/],
  [['A.csv', '--lags', '900'], /ADF can take at most \d+ lags/],
  [['A.csv', '--terms', 'ct'], /--terms must be one of constant, trend/],
  [['A.csv', '--period', '1'], /--period must be at least 2/],
])('refuses %j', (args, message) => {
  const { status, stderr } = cli(['diagnose', ...args]);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
