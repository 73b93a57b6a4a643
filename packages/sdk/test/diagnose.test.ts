import { barSeries, marketNoise, months, noise, priceSeries } from '@tapecast/engine/testing';
import { diagnose, kpss } from 'tapecast';
import { expect, it } from 'vitest';

const data = { series: [barSeries('A', 500, 1)] };

it('gives on a worker what the building blocks give', async () => {
  const { series } = await diagnose(data);
  expect(series[0].level.stationarity.kpss).toEqual(kpss(data.series[0].values.map(Math.log)));
});

it('stops when its signal does', async () => {
  await expect(diagnose(data, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'aborted' });
});

it('refuses data that were not read', async () => {
  await expect(diagnose([1, 2, 3])).rejects.toMatchObject({ code: 'bad-input' });
});

it('tests a series without its bad ticks and splits', async () => {
  const clean = priceSeries('A', marketNoise(900, 1));
  const values = clean.values.map((value, row) =>
    row === 300 ? 100 * value : row < 600 ? value : value / 4,
  );
  const [was, is] = (await diagnose({ series: [clean, { ...clean, name: 'B', values }] })).series;
  expect(is.trend.rate).toBeCloseTo(was.trend.rate, 2);
  expect(is.changes.acf.values[1]).toBeCloseTo(was.changes.acf.values[1], 1);
});

it("takes a forecast's scale, and gives a trend in the series' own units", async () => {
  const values = noise(240, 1).map((shock, row) => (5 + row / 6 + shock / 2) ** 2);
  const [{ scale, trend }] = (await diagnose({ series: [{ name: 'A', times: months(240), values }] })).series;
  expect(scale).toBe('sqrt');
  expect(trend.rate / ((45 ** 2 - 5 ** 2) / 20)).toBeCloseTo(1, 1);
});
