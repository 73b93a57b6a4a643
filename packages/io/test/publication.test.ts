import { expect, it } from 'vitest';
import { read } from '../src/index.ts';

const table = (short) =>
  Array.from({ length: 24 }, (_, month) => ({
    date: new Date(Date.UTC(2022, month)).toISOString().slice(0, 10),
    INDPRO: 100.5 + month,
    [short]: month < 20 ? 50.5 - month : null,
  }));

it('marks a column that stops short of the end of its file', async () => {
  const { series } = await read(table('SALES'));
  expect(series.map(({ fileEnd, fredMd }) => [fileEnd, fredMd])).toEqual([
    [undefined, undefined],
    [Date.UTC(2024, 0, 1), undefined],
  ]);
});

it('knows FRED-MD by its names', async () => {
  expect((await read(table('CMRMTSPLx'))).series.map(({ fredMd }) => fredMd)).toEqual([true, true]);
});
