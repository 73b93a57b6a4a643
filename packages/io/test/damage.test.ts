import { sandbox } from '@tapecast/testing';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { codecs } from '../src/formats/parquet-codecs.ts';
import { read, readConfig } from '../src/index.ts';

const { write } = sandbox();

const columnOf = (name, valueAt) => ({ name, data: Array.from({ length: 24 }, (_, i) => valueAt(i)) });
const parquet = Buffer.from(
  parquetWriteBuffer({
    columnData: [
      columnOf('Ticker', (i) => 'AB'[i % 2]),
      columnOf('Date', (i) => new Date(Date.UTC(2020, i))),
      columnOf('Close', (i) => i + 0.5),
    ],
    codec: 'UNCOMPRESSED',
    kvMetadata: [
      {
        key: 'pandas',
        value: JSON.stringify({ columns: [{ field_name: 'Date', metadata: { timezone: 'UTC' } }] }),
      },
    ],
  }),
).toString('hex');

function altered(from, to) {
  expect(parquet).toContain(from);
  return write('altered', Buffer.from(parquet.replace(from, to), 'hex'));
}

it.each([
  ['no size', '1506150a150a5c', '1506150a250a4c'],
  ['more values than rows', '5c1530', '5c1570'],
  ['a run of millions', '0107aaaaaa', '01feffff7f'],
])('refuses a Parquet page with %s', async (_, from, to) => {
  await expect(read(altered(from, to))).rejects.toThrow('(a page has an impossible size)');
});

it('leaves out a zoned Parquet time that is past all dates', async () => {
  const { series, findings } = await read(altered('000c0cfe6f010000', '000c0cfe6f01007f'));
  expect(series.map(({ times }) => times.length)).toEqual([12, 11]);
  expect(findings[0].message).toContain('Invalid Date');
});

it('says that a file is damaged, and not what a library stumbled on', async () => {
  await expect(read(write('short', 'PAR1\x15\x02\x25\x02\0\x05\0\0\0PAR1'))).rejects.toThrow(
    /short is damaged or cut short\. Copy/,
  );
});

it('unpacks an empty LZ4 page', () => expect(codecs.LZ4_RAW(Uint8Array.of(0), 0)).toHaveLength(0));

it('reads a table with an endless header, and cuts the name', async () => {
  const { series } = await read(
    write('X.csv', `Date,A,${'b('.repeat(1e5)}\n2020-01-02,1,2\n2020-01-03,3,4\n`),
  );
  expect(series.map(({ name }) => name.length)).toEqual([1, 500]);
});

it('says that a config is nested too deeply', async () => {
  await expect(readConfig(write('deep.yaml', '['.repeat(20_000)))).rejects.toThrow('nested too deeply');
});

it('reads thousands of dates across one row', async () => {
  const dates = Array.from({ length: 9000 }, (_, i) =>
    new Date(Date.UTC(2000, 0, i + 1)).toISOString().slice(0, 10),
  );
  const { series } = await read(write('X.csv', `Name,${dates}\nA,${dates.map((_, i) => i + 0.5)}\n`));
  expect(series.map(({ values }) => values.length)).toEqual([9000]);
});
