import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { dataFolder, sandbox } from '@tapecast/testing';
import { autoArima, autoEts, fitGarch, read } from 'tapecast';
import { expect, it } from 'vitest';

const { cli } = sandbox();
const airline = `${dataFolder}/benchmarks/airline-passengers.csv`;
const valuesOf = async (file) => (await read([file])).series[0].values;
const meanGap = (a, b) => b.reduce((sum, value, i) => sum + Math.abs(value - a[i]), 0) / b.length;

it("finds R's model of the airline passengers", async () => {
  const { name, logLikelihood, aicc } = autoArima(await valuesOf(airline), { period: 12 });
  expect(name).toBe('ARIMA(2,1,1)(0,1,0)[12]');
  expect(logLikelihood).toBeCloseTo(-504.92, 2);
  expect(aicc).toBeCloseTo(1018.17, 2);
});

it('finds it on the command line too, and that of Box and Jenkins in logs', () => {
  const screen = (...more) =>
    cli(['forecast', airline, '--model', 'arima', '--from', '1960-12-01', ...more]).stdout;
  expect(screen('--set', 'arima.log=false')).toMatch('ARIMA(2,1,1)(0,1,0)[12]');
  expect(screen()).toMatch(/ARIMA\(0,1,1\)\(0,1,1\)\[12\].*ma1 -0.4018 ± 0.09, sma1 -0.5569 ± 0.073/s);
});

it("reaches R's likelihood of ARIMA(5,0,2) on the returns of GS", async () => {
  const prices = await valuesOf(`${dataFolder}/thesis/GS.csv`);
  const { logLikelihood } = autoArima(
    prices.subarray(1).map((price, row) => Math.log(price / prices[row])),
    { order: [5, 0, 2] },
  );
  expect(logLikelihood).toBeGreaterThan(14735.849 - 0.01);
  expect(logLikelihood).toBeLessThan(14736);
});

it.each([
  ['ARIMA', autoArima, 1.46],
  ['ETS', autoEts, 1.44],
])('automatic %s forecasts all of M3 as well as R', { timeout: 300_000 }, (_, fit, most) => {
  const all = Object.values(JSON.parse(readFileSync(`${dataFolder}/benchmarks/m3_data.json`, 'utf8')));
  const errors = all.map(({ x, xx, period: [kind] }) => {
    const period = { QUARTERLY: 4, MONTHLY: 12 }[kind] ?? 1;
    const { mean, lo95, hi95 } = fit(x, { period }).forecast(xx.length);
    expect(lo95.every((low, i) => Number.isFinite(low) && low < hi95[i])).toBe(true);
    return meanGap(mean, xx) / meanGap(x, x.slice(period));
  });
  expect(errors).toHaveLength(3003);
  expect(errors.reduce((sum, error) => sum + error) / 3003).toBeLessThanOrEqual(most);
});

it('automatic ARIMA forecasts M4 weekly as well as statsforecast', { timeout: 120_000 }, () => {
  const [train, test] = ['train', 'test'].map((part) =>
    String(gunzipSync(readFileSync(`${dataFolder}/benchmarks/m4-weekly-${part}.csv.gz`)))
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.match(/(?<=")[\d.e+-]+(?=")/g).map(Number)),
  );
  const errors = train.map(
    (x, i) => meanGap(autoArima(x).forecast(13).mean, test[i]) / meanGap(x, x.slice(1)),
  );
  expect(errors).toHaveLength(359);
  expect(errors.reduce((sum, error) => sum + error) / 359).toBeLessThanOrEqual(2.34);
});

it("reproduces Fiorentini, Calzolari and Panattoni's GARCH(1,1) of DEM/GBP", () => {
  const returns = readFileSync(`${dataFolder}/benchmarks/dem-gbp-returns.txt`, 'utf8')
    .trim()
    .split(/\s+/)
    .map(Number);
  const published = { omega: 0.0107613, alpha: 0.153134, beta: 0.805974, mean: -0.00619041 };
  const { coefficients } = fitGarch(returns, { kind: 'plain', errors: 'normal' });
  expect(coefficients.map(({ name }) => name)).toEqual(Object.keys(published));
  for (const { name, value } of coefficients) expect(value / published[name]).toBeCloseTo(1, 4);
});
