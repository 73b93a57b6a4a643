import { timesOf } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { tableFromArrays, tableToIPC, timestamp, TimeUnit } from '@uwdata/flechette';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { convertersOf } from '../src/formats/parquet-times.ts';
import { read } from '../src/index.ts';

const { write } = sandbox();

function arrowSchema(zone) {
  const table = tableFromArrays({ Date: [] }, { types: { Date: timestamp(TimeUnit.MILLISECOND, zone) } });
  return [{ key: 'ARROW:schema', value: Buffer.from(tableToIPC(table, {})).toString('base64') }];
}

const cellOf = (column, metadata, value) =>
  convertersOf(['Date'], { schema: [{ name: 'Date', ...column }], key_value_metadata: metadata })[0](value);

it("gives a timestamp the zone of Arrow's schema, on both sides of a change of clocks", () => {
  const column = { logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true } };
  const cells = ['2024-03-31T00:00Z', '2024-03-31T23:00Z', '2024-06-02T23:00Z'].map((time) =>
    cellOf(column, arrowSchema('Europe/London'), new Date(time)),
  );
  expect(Float64Array.from(cells, ({ clock }) => clock)).toEqual(
    timesOf('2024-03-31', '2024-04-01', '2024-06-03'),
  );
});

it.each([
  ['UTC', [], 0],
  ['in the zone that Arrow notes', arrowSchema('+09:00'), 9 * 3_600_000],
  ['without a zone where Arrow notes that', arrowSchema(null), NaN],
])('takes INT96 as %s', (_, metadata, offset) => {
  expect(cellOf({ type: 'INT96' }, metadata, new Date(0)).offset).toBe(offset);
});

it('throws on an Arrow schema that is cut short', () => {
  const [{ key, value }] = arrowSchema('Asia/Tokyo');
  expect(() => cellOf({ type: 'INT96' }, [{ key, value: value.slice(0, 60) }], null)).toThrow(RangeError);
});

// The counts are pandas' Period.ordinal.
it.each([
  ['Q-MAR', 220n, '2024-04-01', '2024-07-01'],
  ['Q-DEC', 216n, '2024-01-01', '2024-04-01'],
  ['Y-JUN', 54n, '2023-07-01', '2024-07-01'],
  ['W-FRI', 2818n, '2024-01-05', '2024-01-12'],
  ['B', 14_091n, '2024-01-05', '2024-01-08'],
])('dates the periods of %s', async (frequency, count, ...dates) => {
  const columns = [{ field_name: 'Date', numpy_type: `period[${frequency}]` }];
  const file = parquetWriteBuffer({
    columnData: [
      { name: 'Date', data: [count, count + 1n, null] },
      { name: 'Close', data: [1.5, 2, 3] },
    ],
    kvMetadata: [{ key: 'pandas', value: JSON.stringify({ columns }) }],
  });
  expect((await read(write('X.parquet', Buffer.from(file)))).series[0].times).toEqual(timesOf(...dates));
});
