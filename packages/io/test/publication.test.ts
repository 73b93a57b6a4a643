import { sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';
import { read } from '../src/index.ts';

const { path, write } = sandbox();

const table = (short) =>
  Array.from({ length: 24 }, (_, month) => ({
    date: new Date(Date.UTC(2022, month)).toISOString().slice(0, 10),
    RPI: 100.5 + month,
    [short]: month < 20 ? 50.5 - month : null,
  }));

it('marks a column that stops short of the end of its file', async () => {
  const { series } = await read(table('SALES'));
  expect(series.map(({ fileEnd, fredMd }) => [fileEnd, fredMd])).toEqual([
    [undefined, undefined],
    [Date.UTC(2024, 0, 1), undefined],
  ]);
});

it("knows FRED-MD by its names, and a user's own column from them", async () => {
  const { series } = await read(table('CMRMTSPLx').map((row, i) => ({ ...row, GS: 7.5 * i })));
  expect(series.map(({ fredMd }) => fredMd)).toEqual([true, true, undefined]);
});

it('dates a week that pandas wrote at its end, unless it starts on Monday', async () => {
  const lastOf = async (weeks) =>
    (await read(weeks.map((date, i) => ({ date, value: i + 0.5 })))).series[0].times.at(-1);
  expect(await lastOf(['2024-01-06/2024-01-12', '2024-01-13/2024-01-19'])).toBe(Date.UTC(2024, 0, 19));
  expect(await lastOf(['2024-01-01/2024-01-07', '2024-01-08/2024-01-14'])).toBe(Date.UTC(2024, 0, 8));
});

it('joins the files of successive years, but not tickers that look like years', async () => {
  const rows = (year, level) =>
    `date,close\n${[1, 2, 3].map((month) => `${year}-0${month}-15,${level + month}.5`).join('\n')}\n`;
  for (const [name, year, level] of [
    ['GS_2023', 2023, 10],
    ['GS_2024', 2024, 20],
    ['2001', 2024, 30],
    ['2002', 2024, 40],
  ])
    write(`${name}.csv`, rows(year, level));
  const { series } = await read(['GS_2023', 'GS_2024', '2001', '2002'].map((name) => path(`${name}.csv`)));
  expect(series.map(({ name, times }) => [name, times.length])).toEqual([
    ['GS', 6],
    ['2001', 3],
    ['2002', 3],
  ]);
});

it("takes the signs off CRSP's prices in a column for each ticker", async () => {
  const prices = Array.from({ length: 28 }, (_, i) => 20 + i / 8);
  const { series } = await read(
    prices.map((price, i) => ({
      date: new Date(Date.UTC(2024, 0, 1 + i)),
      AAA: i % 5 ? price : -price,
      BBB: price,
    })),
  );
  expect([...series[0].values]).toEqual(prices);
});
