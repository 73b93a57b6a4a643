import { barSeries } from '@tapecast/engine/testing';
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
