import { barSeries, timesOf } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';
import { read } from '../src/index.ts';

const { write } = sandbox();
const readLines = (lines, options) => read(write('file.csv', lines.replaceAll(' / ', '\n')), options);
const valuesOf = ({ series }) => Object.fromEntries(series.map(({ name, values }) => [name, [...values]]));

it.each([
  [
    'one ticker from yfinance',
    'Price,Close,High / Ticker,GS,GS / Date,, / 2020-01-02,1,9 / 2020-01-03,2,9',
    { GS: [1, 2] },
  ],
  [
    'many tickers from yfinance',
    'Price,Close,Close,Volume,Volume / Ticker,A,C,A,C / Date,,,, / 2020-01-02,1,,9,9 / 2020-01-03,2,3,9,9',
    { A: [1, 2], C: [3] },
  ],
  [
    'tickers above their fields',
    ',A,,B, / ,Open,Close,Open,Close / 2020-01-02,9,1,9,3 / 2020-01-03,9,2,9,4',
    { A: [1, 2], B: [3, 4] },
  ],
  [
    'tickers within the names',
    '"",GS.High,GS.Low,GS.Close,GS.Adjusted / 2020-01-02,9,9,9,1 / 2020-01-03,9,9,9,2',
    { GS: [1, 2] },
  ],
  [
    'tickers after the names',
    'Date,High_A,Low_A,Close_A,High_B,Low_B,Close_B / 2020-01-02,9,9,1,9,9,3 / 2020-01-03,9,9,2,9,9,4',
    { A: [1, 2], B: [3, 4] },
  ],
  [
    'long prices',
    'date,open,close,Name / 2020-01-02,9,1,A / 2020-01-02,9,3,B / 2020-01-03,9,2,A / 2020-01-03,9,4,B',
    { A: [1, 2], B: [3, 4] },
  ],
  [
    'one symbol',
    'Symbol,Date,Prev Close,Open,Last,Close / X,2020-01-02,9,9,9,1 / X,2020-01-03,9,9,9,2',
    { X: [1, 2] },
  ],
  [
    'ids that are numbers',
    'unique_id,ds,y,extra / 7,2020-01-02,1,9 / 7,2020-01-03,2,9 / 8,2021-01-04,3,9',
    { 7: [1, 2], 8: [3] },
  ],
  [
    'two columns of ids',
    'country,item,date,value / US,x,2020-01,1 / US,y,2020-01,2 / UK,x,2020-01,3 / UK,y,2020-01,4',
    { 'US.x': [1], 'US.y': [2], 'UK.x': [3], 'UK.y': [4] },
  ],
  [
    'tickers that look like fields',
    'Date,C,LOW,V / 2020-01-02,1,3,5 / 2020-01-03,2,4,6',
    { C: [1, 2], LOW: [3, 4], V: [5, 6] },
  ],
  [
    'series that are named as prices',
    'Date,Oil Price,Price,CPI / 2020-01,1,3,5 / 2020-02,2,4,6',
    { 'Oil Price': [1, 2], Price: [3, 4], CPI: [5, 6] },
  ],
  [
    'tables side by side',
    'Date,A,,Date,B / 2020-01-02,1,,2020-01-09,3 / 2020-01-03,2,,,',
    { A: [1, 2], B: [3] },
  ],
  [
    'merged fields above tickers',
    'Price,Close,,High, / Ticker,A,B,A,B / 2020-01-02,1,3,9,9 / 2020-01-03,2,4,9,9',
    { A: [1, 2], B: [3, 4] },
  ],
  [
    'dates across',
    'Updated,2024-03-28 /  / Country,Item,2019,2020,2021 / US,x,1,2,3 / UK,x,4,,6 p',
    { US: [1, 2, 3], UK: [4, 6] },
  ],
  ['quarters across', 'Year,Q1,Q2,Q3,Q4,Annual / 2019,1,2,3,4,9 / 2020,5,,,,', { file: [1, 2, 3, 4, 5] }],
  [
    'years and quarters above the months',
    'CDID,X / Release,22 May 2024 / 2019,9 / 2020,9 / 2020 Q1,8 / 2020 JAN,1 / 2020 FEB,2',
    { X: [1, 2] },
  ],
  [
    'constants beside the value',
    'TIME_PERIOD,OBS_VALUE,DECIMALS / 2020-01,1,4 / 2020-02,2,4',
    { file: [1, 2] },
  ],
  [
    'codes that are digits',
    'Date,StockCode,Close / 2020-01-02,13,1 / 2020-01-02,14,3 / 2020-01-03,13,2 / 2020-01-03,14,4',
    { 13: [1, 2], 14: [3, 4] },
  ],
  [
    'columns lined up with spaces',
    'Title: A rate /  / DATE        RATE / 2020-01-01  1 / 2020-02-01  2',
    { RATE: [1, 2] },
  ],
  [
    'a summary above the table',
    'High,9,2020-01-05 / Low,1,2020-01-09 /  / Date,X / 2020-01,1 / 2020-02,2 / 2020-03,3',
    { X: [1, 2, 3] },
  ],
  ['no header', '2020-01-02,1 / 2020-01-03,2', { file: [1, 2] }],
  ['row numbers', ',Date,X / 0,2020-01-02,1 / 1,2020-01-03,2', { X: [1, 2] }],
  ["R's row names", '"Date","X" / "1",2020-01-02,1 / "2",2020-01-03,2', { X: [1, 2] }],
  [
    'rows of descriptions',
    'Unit,Percent,Percent / Series ID,A,B / 2020-01-02,1,3 / 2020-01-03,2,4',
    { A: [1, 2], B: [3, 4] },
  ],
  [
    'a dividend among the prices',
    'Date,Open,Close / 2020-01-02,9,1 / 2020-01-03,0.25 Dividend / 2020-01-03,9,2',
    { file: [1, 2] },
  ],
  [
    'a cut-off last line',
    'Date,Close,Volume / 2020-01-02,1,9 / 2020-01-03,2,9 / 2020-01-06,3',
    { file: [1, 2] },
  ],
  [
    'a repeated header',
    'Date,X / 2020-01-02,1 / 2020-01-03,2 / Date,X / 2020-01-03,2 / 2020-01-06,3',
    { X: [1, 2, 3] },
  ],
  ['a second table', ',X / 202001,1 / 202002,2 /  / Equal weights / ,X / 202001,8 / 202002,9', { X: [1, 2] }],
  ['a sentinel', 'Date,X / 2020-01,1 / 2020-02,-99.99 / 2020-03,-2', { X: [1, -2] }],
  ['a price of zero', 'Date,High,Low,Close / 2020-01-02,9,9,1 / 2020-01-03,0,0,0', { file: [1] }],
  ['an empty adjusted close', 'Date,Close,Adj Close / 2020-01-02,1, / 2020-01-03,2,', { file: [1, 2] }],
  [
    'thousands that only their size gives away',
    'Datum;X / 02.01.2020;998 / 13.01.2020;1.002',
    { X: [998, 1002] },
  ],
  ['a column of remarks', 'Date,X,Note / 2020-01-02,1, / 2020-01-03,2,"two\nlines"', { X: [1, 2] }],
])('reads %s', async (_, lines, expected) => {
  expect(valuesOf(await readLines(lines))).toEqual(expected);
});

it.each([
  ['Date,Time,X / 2020-01-02,9:30,1 / 2020-01-02,9:45,2', ['2020-01-02T09:30', '2020-01-02T09:45']],
  ['<DATE>,<TIME>,<CLOSE> / 20200102,093000,1 / 20200102,094500,2', ['2020-01-02T09:30', '2020-01-02T09:45']],
  ['t,X / 2020-03-08 01:00-05:00,1 / 2020-03-08 03:00-04:00,2', ['2020-03-08T06:00', '2020-03-08T07:00']],
  ['t,X / 2020-01-02 00:00+09:00,1 / 2020-01-03 23:00-08:00,2', ['2020-01-02', '2020-01-03']],
  [
    't,X / 2020-01-02T15:00Z,1 / 2020-01-05T15:00Z,2 / 2020-01-06T15:00Z,3',
    ['2020-01-03', '2020-01-06', '2020-01-07'],
  ],
  ['Year,Month,X / 2020,1,1 / 2020,Feb,2', ['2020-01-01', '2020-02-01']],
  ['Series ID,Year,Period,Value / X,2020,Q01,1 / X,2020,Q02,2', ['2020-01-01', '2020-04-01']],
  ['Date,Hour,X / 2020-01-02,23,1 / 2020-01-02,24,2', ['2020-01-02T23:00', '2020-01-03']],
  ['20200102 093000;1 / 20200102 094500;2', ['2020-01-02T09:30', '2020-01-02T09:45']],
  [
    't,X / 2020-01-02 17:00-05:00,1 / 2020-01-05 17:00-05:00,2 / 2020-01-06 17:00-05:00,3',
    ['2020-01-03', '2020-01-06', '2020-01-07'],
  ],
  ['Jahr;Monat;X / 2020;1;1 / 2020;2;2', ['2020-01-01', '2020-02-01']],
  ['time,X / 2015,1 / 2015.25,2', ['2015-01-01', '2015-04-01']],
  ['gvkey,datadate,X / 001690,20200102,1 / 001690,20200103,2', ['2020-01-02', '2020-01-03']],
  ['Year,X / 1999,1 / 2000,2', ['1999-01-01', '2000-01-01']],
  ['Date,X / 1871.09,1 / 1871.1,2', ['1871-09-01', '1871-10-01']],
  ['time,X / 0,1 / 86400000,2 / 1577923200000,3', ['1970-01-01', '1970-01-02', '2020-01-02']],
  ['Date,X / 24/01/30,1 / 24/01/31,2 / 24/02/01,3', ['2024-01-30', '2024-01-31', '2024-02-01']],
  [
    'Date,X / 1/1/2020,1 / 7/1/2020,2 / 1/1/2021,3 / 7/1/2021,4',
    ['2020-01-01', '2020-07-01', '2021-01-01', '2021-07-01'],
  ],
  ['Expiry,Trade Date,X / 2020-12-18,2020-01-02,1 / 2020-12-18,2020-01-03,2', ['2020-01-02', '2020-01-03']],
])('finds the dates of %s', async (lines, dates) => {
  expect((await readLines(lines)).series[0].times).toEqual(timesOf(...dates));
});

it('takes the chosen column of every ticker', async () => {
  const lines = 'Price,Close,Close,Open,Open / Ticker,A,B,A,B / 2020-01-02,9,9,1,3 / 2020-01-03,9,9,2,4';
  expect(valuesOf(await readLines(lines, { valueColumn: 'open' }))).toEqual({ A: [1, 2], B: [3, 4] });
});

it('takes the adjusted close, and scales the bars to match', async () => {
  const { series } = await readLines(
    'Date,Open,High,Low,Close,Adj Close,Volume / 2020-01-02,10,14,8,12,6,100',
  );
  expect(series[0]).toMatchObject({
    adjusted: true,
    values: { 0: 6 },
    open: { 0: 5 },
    high: { 0: 7 },
    low: { 0: 4 },
    volume: { 0: 100 },
  });
});

it.each([
  ['no header', '', (bar) => [bar.open, bar.high, bar.low, bar.close, 1e6]],
  [
    'an unknown language',
    'Päivä,Alin,Ylin,Päätös,Avaus,Vaihto\n',
    (bar) => [bar.low, bar.high, bar.close, bar.open, 1e6],
  ],
])('tells bars by their behaviour under %s', async (_, header, cells) => {
  const { times, values } = barSeries('A', 60, 1);
  const lines = Array.from(values, (close, i) => {
    const open = values[Math.max(i - 1, 0)] * 1.001;
    return [
      times[i],
      ...cells({ open, close, high: Math.max(open, close) + 1, low: Math.min(open, close) - 1 }),
    ].join();
  });
  const { series } = await readLines(header + lines.toReversed().join('\n'));
  expect(series).toMatchObject([{ name: 'file', values, volume: { 0: 1e6 } }]);
});

it.each([
  [
    'Date,X / 01/02/2024,1 / 01/03/2024,2',
    '`dateOrder',
    { dateOrder: 'dmy' },
    { times: timesOf('2024-02-01', '2024-03-01') },
  ],
  [
    'Date,X / 01/02/2024,1 / 01/03/2024,2',
    '`dateOrder',
    { dateOrder: 'mdy' },
    { times: timesOf('2024-01-02', '2024-01-03') },
  ],
  [
    'Date;X / 2020-01;1,234 / 2020-02;1,345',
    '`decimal',
    { decimal: 'comma' },
    { values: Float64Array.of(1.234, 1.345) },
  ],
  [
    'Date,Close,Close,High / 2020-01,1,2,9 / 2020-02,3,4,9',
    '`valueColumn`',
    { valueColumn: '3' },
    { values: Float64Array.of(2, 4), high: { 0: 9 } },
  ],
  [
    'ticker,date,bid,ask / A,2020-01,1,2 / B,2020-01,3,4',
    '`valueColumn`: bid, ask',
    { valueColumn: 'ASK' },
    { values: Float64Array.of(2) },
  ],
])('names the option that settles %s', async (lines, flag, options, expected) => {
  await expect(readLines(lines)).rejects.toMatchObject({
    code: 'ambiguous',
    message: expect.stringContaining(flag),
  });
  expect((await readLines(lines, options)).series[0]).toMatchObject(expected);
});

it.each([
  [
    'Date,X / 2020-01-02,1 / 2020-01-02,2',
    /X has two values for 2020-01-02: 1 \(.*line 2\) and 2 \(.*line 3\)/,
  ],
  ['Date,X / 2020-01-02,1 / 2020-01-03,2 / 2020-02-30,3', /line 4: "2020-02-30" is not a date/],
  [
    'Date,X / 2020-01-02,about 1 / 2020-01-03,2 / 2020-01-06,2',
    /line 2, column X: "about 1" is not a number/,
  ],
  ['Date,X / 2020-01-02,1.5 / 2020-01-03,"2,5"', /line 3, column X: "2,5" is not a number like the others/],
  ['Date,X / 2020-01-02,999.5 / 2020-01-03,1,002.5', /line 3: it has 3 cells, but the table has 2 columns/],
  [
    'Date,X / 13/01/2020,1 / 01/14/2020,2',
    /mixes dates with the day first .* line 2.* month first .* line 3/,
  ],
  ['Date,X / 2020-01-02, / 2020-01-03,NA', /X has dates but no values/],
  ['Date,X', /no rows with a date and a value/],
  ['Date,X / 2020-01-02,1', /no file has a column "Y". The choices are: Date, X/, { valueColumn: 'Y' }],
])('refuses %s', async (lines, message, options) => {
  await expect(readLines(lines, options)).rejects.toMatchObject({
    name: 'TapecastError',
    message: expect.stringMatching(message),
  });
});

it('counts aloud what it leaves out', async () => {
  const { findings } = await readLines(
    'Date,Open,Close,RSI / 2020-01-02,1,1,5 / 2020-01-02,1,1,5 / 2020-01-03,1,null,5 / Total,2,2,2',
  );
  expect(findings.map(({ message }) => message.replace(/^.*file.csv/, ''))).toEqual([
    ': 1 line was left out as no whole row of the table: line 5, "Total 2 2 2".',
    ': these columns are not used: RSI.',
    'file: left out 1 row without a value and 1 row given twice.',
  ]);
});

it.each([
  ['as columns', 'DATE,X_20200305,X_20200205 / 2019-12-01,1,1 / 2020-01-01,3,2 / 2020-02-01,4,.'],
  [
    'as rows',
    'realtime_start,realtime_end,date,X / 2020-02-05,9999-12-31,2019-12-01,1 / 2020-02-05,2020-03-04,2020-01-01,2 / 2020-03-05,9999-12-31,2020-01-01,3 / 2020-03-05,9999-12-31,2020-02-01,4',
  ],
])('reads vintages %s', async (_, lines) => {
  const revisions = {
    known: timesOf('2020-02-05', '2020-02-05', '2020-03-05', '2020-03-05'),
    times: timesOf('2019-12-01', '2020-01-01', '2020-01-01', '2020-02-01'),
    values: Float64Array.of(1, 2, 3, 4),
  };
  expect((await readLines(lines)).series).toMatchObject([
    { name: 'X', values: Float64Array.of(1, 3, 4), revisions },
  ]);
});

it("keeps FRED-MD's codes beside the raw values", async () => {
  const { series } = await readLines('sasdate,A,B / Transform:,5,2 / 2020-01-01,1,3 / 2020-02-01,2,4');
  expect(series).toMatchObject([
    { name: 'A', transform: 5, values: { 1: 2 } },
    { name: 'B', transform: 2 },
  ]);
});
