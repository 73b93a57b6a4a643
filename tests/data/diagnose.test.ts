import { readdirSync, readFileSync } from 'node:fs';
import { seasonalStrength } from '@tapecast/engine/testing';
import { dataFolder } from '@tapecast/testing';
import { adf, diagnose, kpss, read, seasonality } from 'tapecast';
import { expect, it } from 'vitest';

const open = (file) => read(`${dataFolder}/${file}`);
const valuesOf = async (file) => (await open(file)).series[0].values;

it("gives R's values on GS", async () => {
  const logs = (await valuesOf('thesis/GS.csv')).map(Math.log);
  const returns = logs.subarray(1).map((log, row) => log - logs[row]);
  expect(adf(logs, { terms: 'trend', lags: 18 }).statistic).toBeCloseTo(-3.1774, 4);
  expect(adf(logs, { terms: 'trend', lags: 1 }).statistic).toBeCloseTo(-3.1475, 4);
  expect(kpss(returns, { lags: 11 }).statistic).toBeCloseTo(0.062047, 6);
});

it('finds no trend and no missing day in GS', async () => {
  expect((await diagnose(await open('thesis/GS.csv'))).series).toMatchObject([
    { level: { stationarity: { verdict: 'wanders' } }, trend: { verdict: 'none' }, missing: { missing: 0 } },
  ]);
});

it("finds the airline's season, in its first three years too", async () => {
  const values = await valuesOf('benchmarks/airline-passengers.csv');
  expect(seasonality(values, { period: 12 }).strength).toBeCloseTo(0.94067249, 8);
  expect(seasonality(values.subarray(0, 36), { period: 12 }).seasonal).toBe(true);
});

it('finds the season of nearly every M3 series that R would difference by it', () => {
  const periods = { MONTHLY: 12, QUARTERLY: 4 };
  const found = Object.values(JSON.parse(readFileSync(`${dataFolder}/benchmarks/m3_data.json`, 'utf8')))
    .map(({ x, period: [name] }) => ({ values: Float64Array.from(x), period: periods[name] ?? 1 }))
    .filter(({ values, period }) => seasonalStrength(values, period) > 0.64)
    .map(({ values, period }) => seasonality(values, { period }).seasonal);
  expect(found.filter(Boolean).length / found.length).toBeGreaterThan(0.97);
});

it.each([
  ...readdirSync(`${dataFolder}/exports`).map((file) => `exports/${file}`),
  ...['macro/fred_md_2024-08.csv', 'market/intraday', 'market/SPX_daily.csv'],
])('gives only numbers that JSON can hold for %s', async (file) => {
  const { series } = await diagnose(await open(file));
  expect(JSON.stringify(series)).not.toMatch(/:null|[[,]null|NaN|undefined|∞/);
});
