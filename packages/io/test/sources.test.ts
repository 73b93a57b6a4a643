import { randomBytes } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { timesOf } from '@tapecast/engine/testing';
import { sandbox, workbook } from '@tapecast/testing';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { read } from '../src/index.ts';

const { write, path } = sandbox();
const dates = ['2020-01-02', '2020-01-03'];
const expected = { times: timesOf(...dates), values: Float64Array.of(1.5, 2) };
const csv = 'Date,Close\n2020-01-02,1.5\n2020-01-03,2\n';
const records = dates.map((date, i) => ({ date, close: expected.values[i] }));

const sheet = [
  ['Date', 'Close'],
  [[43_832], 1.5],
  [[43_832.999999999], 2],
];

const parquet = (times, kvMetadata) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: [
        { name: 'Close', data: [1.5, 2] },
        { name: 'Date', data: times.map((time) => new Date(time)) },
      ],
      kvMetadata,
    }),
  );
const asPeriods = [
  { key: 'pandas', value: JSON.stringify({ columns: [{ field_name: 'Date', numpy_type: 'period[D]' }] }) },
];
const inTokyo = [
  {
    key: 'pandas',
    value: JSON.stringify({ columns: [{ field_name: 'Date', metadata: { timezone: 'Asia/Tokyo' } }] }),
  },
];

it.each([
  ['X.csv.gz', gzipSync(csv)],
  ['X.zip', zipSync({ 'inner.csv': strToU8(csv), 'README.md': strToU8('x') })],
  ['X.txt', Buffer.from(`\ufeff${csv}`, 'utf16le').swap16()],
  [
    'X.CSV',
    Buffer.from('Datum;Eröffnung;Clôture\n2. Jan 2020;1\u00a0000,5;1,5 £\n3. Jan 2020;1;2 £', 'latin1'),
  ],
  ['X.xlsx', workbook({ Notes: [['About', 'this']], Prices: sheet }, 3)],
  ['X.parquet', parquet(dates)],
  [
    'X.pq',
    parquet(
      dates.map((date) => `${date}T00:00+09:00`),
      inTokyo,
    ),
  ],
  ['X.json', JSON.stringify(records)],
  ['X.json', JSON.stringify({ status: 'ok', result: { rows: records } }, null, 2)],
  ['X.json', '{"Close":{"1577923200000":1.5,"1578009600000":2,"1578268800000":NaN}}'],
  ['X.json', '{"columns":["Close"],"index":["2020-01-02","2020-01-03"],"data":[[1.5],[2]]}'],
  [
    'X.json',
    '{"Meta":{"by":"x"},"Daily":{"2020-01-03":{"1. open":"9","4. close":"2"},"2020-01-02":{"1. open":"9","4. close":"1.5"}}}',
  ],
  ['X.json', '{"t":[1577923200,1578009600],"o":[9,9],"h":[9,9],"l":[1,1],"c":[1.5,2]}'],
  ['X.json', '{"chart":[{"timestamp":[1577923200,1578009600,1578268800],"quote":[{"close":[1.5,2,null]}]}]}'],
  ['X.json', JSON.stringify(records.map(({ date, close }) => ({ date, mid: { open: 9, close } })))],
  [
    'X.parquet',
    Buffer.from(
      parquetWriteBuffer({
        columnData: [
          { name: 'Close', data: [1.5, 2] },
          { name: 'Date', data: [18_263n, 18_264n] },
        ],
        kvMetadata: asPeriods,
      }),
    ),
  ],
  ['X.jsonl', records.map((record) => JSON.stringify(record)).join('\n')],
])('reads %s (%#)', async (name, content) => {
  expect(await read(write(name, content))).toMatchObject({
    series: [{ name: 'X', ...expected }],
    defaultTarget: 'X',
  });
});

it.each([
  ['records', records, 'series'],
  ['named records', { name: 'X', records }, 'X'],
  [
    'rows',
    [
      ['date', 'X'],
      [dates[0], 1.5],
      [dates[1], 2],
    ],
    'X',
  ],
  ['arrays', { name: 'X', dates: dates.map((date) => new Date(date)), values: [1.5, 2] }, 'X'],
  ['a series', [{ name: 'X', ...expected }], 'X'],
])('takes %s in memory', async (_, source, name) => {
  expect((await read(source)).series).toMatchObject([{ name, ...expected }]);
});

it.each([
  [{ dates, values: [1] }, 'dates has 2 values, but values has 1'],
  [[...records, { date: dates[0], close: 7 }], 'two values for 2020-01-02'],
  [Float64Array.of(1, 2), 'no rows with a date'],
  [undefined, 'A source must be a path'],
  [[], 'no dated table'],
])('puts data in memory through the same checks (%#)', async (source, message) => {
  await expect(read(source)).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringContaining(message),
  });
});

it('names the series of a workbook after its sheets, or reads the one asked for', async () => {
  const file = write('book.xlsx', workbook({ A: sheet, B: sheet }));
  expect((await read(file)).series.map(({ name }) => name)).toEqual(['A', 'B']);
  expect((await read(file, { sheet: 'b' })).series).toHaveLength(1);
  await expect(read(file, { sheet: 'C' })).rejects.toThrow('The choices are: A, B');
});

it('reads every table of a JSON document, under its key', async () => {
  expect(
    (await read(write('two.json', JSON.stringify({ bars: { A: records, B: records } })))).series,
  ).toMatchObject([{ name: 'A', ...expected }, { name: 'B' }]);
});

it("skips a workbook's table of contents aloud", async () => {
  const data = [['Date', 'X'], ...Array.from({ length: 20 }, (_, i) => [[43_832 + i], i])];
  const { series, findings } = await read(
    write(
      'indexed.xlsx',
      workbook({
        Contents: [
          ['Series', 'Latest'],
          [1, '3/4/2024'],
        ],
        Data: data,
      }),
    ),
  );
  expect([series, findings]).toMatchObject([
    [{ name: 'X' }],
    [{ message: expect.stringContaining('(Contents)') }],
  ]);
});

it('joins a series over the files of a folder, and skips the undated ones by name', async () => {
  write('folder/test.csv', 'series_id,date,value\nX,2020-01-03,2\nY,2020-01-03,5');
  write('folder/train.csv', 'series_id,date,value\nX,2020-01-02,1.5\nX,2020-01-03,2');
  for (const name of ['names.csv', 'empty.csv', 'README.md', '.hidden.csv'])
    write(`folder/${name}`, name === 'empty.csv' ? '' : 'id,name\nX,Ex');
  const { series, findings, defaultTarget } = await read(path('folder'));
  expect([series, defaultTarget]).toMatchObject([[{ name: 'X', ...expected }, { name: 'Y' }], undefined]);
  expect(findings.flatMap(({ message }) => /^Skipped .*\/(.*):/.exec(message)?.[1] ?? [])).toEqual([
    'README.md',
    'empty.csv',
    'names.csv',
  ]);
});

it('renames with NAME=file, unless a file has that very name', async () => {
  const sources = [
    `A=${write('one.csv', csv)}`,
    `B=${write('two.csv', 'Date,X,Y\n2020-01-02,1,2')}`,
    write('year=2020.csv', csv),
  ];
  expect((await read(sources)).series.map(({ name }) => name)).toEqual(['A', 'B.X', 'B.Y', 'year=2020']);
});

it('reads quoted line breaks wherever a batch ends, and stops when told to', async () => {
  const lines = Array.from({ length: 20_000 }, (_, i) => `${1e9 + 60 * i},${i},"a\nb"`);
  const file = write('long.csv', `time,X,note\n${lines.join('\n')}`);
  expect(await read(file)).toMatchObject({
    series: [{ values: Float64Array.from(lines.keys()) }],
    findings: [],
  });
  await expect(read(file, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'aborted' });
});

function declaringSize(archive, size) {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return bytes;
}

it.each([
  [
    'a gzip bomb',
    () => Buffer.concat(Array(60).fill(gzipSync(Buffer.alloc(1e7, '1')))),
    'bytes once unpacked',
  ],
  ['a zip bomb', () => declaringSize(zipSync({ 'X.csv': randomBytes(1e6) }), 1e9), 'bytes once unpacked'],
  ['a far cell', () => workbook({ A: sheet }, 9e8), 'rows'],
  ['too many lines', () => '\n'.repeat(6e6) + csv, 'rows'],
  ['an endless line', () => ','.repeat(5e6), 'characters in a line'],
  ['too many columns', () => `2020-01-02${',1'.repeat(20_000)}`, 'columns'],
])('refuses %s', async (_, content, what) => {
  await expect(read(write('big', content()))).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining(what),
  });
});

it('refuses too large a file without reading it', async () => {
  truncateSync(write('sparse.csv', csv), 6e9);
  await expect(read(path('sparse.csv'))).rejects.toMatchObject({ code: 'too-large' });
});

it.each([
  ['gzip', gzipSync(csv)],
  ['workbook', workbook({ A: sheet })],
  ['Parquet', parquet(dates)],
])('says that a cut-off %s file is damaged', async (_, bytes) => {
  await expect(read(write('cut', bytes.subarray(0, -9)))).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringContaining('damaged or cut short'),
  });
});
