import { DAY } from '@tapecast/engine/testing';
import { workbook } from '@tapecast/testing';
import { parquetWriteBuffer } from 'hyparquet-writer';

const iso = (time) => new Date(time).toISOString();
const DATE_STYLES = [
  (time) => iso(time).slice(0, 10),
  (time) => iso(time).slice(0, 10).replaceAll('-', ''),
  (time) => iso(time).slice(0, 10).split('-').reverse().join('.'),
  (time) => iso(time).replace('Z', '-05:00'),
  (time) => new Date(time).toLocaleString('en-US', { timeZone: 'UTC' }),
  (time) => new Date(time).toUTCString().slice(5, 16),
  (time) => iso(time).slice(0, 7),
  (time) => time / 1000,
];

/** Rows of a time and two prices. */
function rowsOf(dice) {
  const step = dice.pick([DAY / 24, DAY, DAY, 7 * DAY, 31 * DAY]);
  return dice.several(3, 40, (i) => [
    Date.UTC(2019, 11, 20) + i * step,
    1000 + dice.between(0, 9999) / 100,
    50 + i / 4,
  ]);
}

const LAYOUTS = [
  (rows) => [['Date', 'Close'], ...rows.map(([date, a]) => [date, a])],
  (rows) => [
    ['Date', 'Open', 'High', 'Low', 'Close', 'Adj Close', 'Volume'],
    ...rows.map(([date, a, b]) => [date, a, a + 2, a - 2, a + 1, a, 400 * b]),
  ],
  (rows) => [['Prices of two shares'], [], ['Date', 'A', 'B'], ...rows.toReversed(), ['Source: none']],
  (rows) => [
    ['date', 'ticker', 'close'],
    ...rows.flatMap(([date, a, b]) => [
      [date, 'A', a],
      [date, 'B', b],
    ]),
  ],
  (rows) => [['Price', 'Close', 'Close'], ['Ticker', 'A', 'B'], ['Date', '', ''], ...rows],
  (rows) => [['sasdate', 'A', 'B'], ['Transform:', 5, 2], ...rows],
  (rows) => ['Name', 'A', 'B'].map((name, column) => [name, ...rows.map((row) => row[column])]),
  (rows) => [
    ['date', 'realtime_start', 'value'],
    ...rows.flatMap(([date, a, b], i) => [
      [date, date, a],
      [date, rows[i + 1]?.[0] ?? date, b],
    ]),
  ],
  (rows) => [
    ['Year', 'Month', 'Value'],
    ...rows.map(([, a], i) => [2000 + Math.floor(i / 12), (i % 12) + 1, a]),
  ],
  (rows) => [['Year', 'Q1', 'Q2', 'Q3', 'Q4'], ...rows.map(([, a, b], i) => [1980 + i, a, b, a, b])],
  (rows) => rows,
];

function datedRows(dice) {
  const style = dice.pick(DATE_STYLES);
  return rowsOf(dice).map(([time, ...values]) => [style(time), ...values]);
}

export function csv(dice) {
  const delimiter = dice.pick([',', ',', ';', '\t', '|']);
  const cell = (value) => {
    const text =
      typeof value === 'number' && delimiter === ';' ? String(value).replace('.', ',') : String(value);
    return text.includes(delimiter) ? `"${text}"` : text;
  };
  return dice
    .pick(LAYOUTS)(datedRows(dice))
    .map((row) => row.map(cell).join(delimiter))
    .join(dice.pick(['\n', '\r\n']));
}

const JSON_SHAPES = [
  (rows) => rows.map(([date, open, close]) => ({ date, open, close })),
  (rows) => ({ symbol: 'A', result: { rows: rows.map(([date, close]) => ({ date, mid: { close } })) } }),
  (rows) => ({ Close: Object.fromEntries(rows) }),
  (rows) => ({
    columns: ['A', 'B'],
    index: rows.map(([date]) => date),
    data: rows.map((row) => row.slice(1)),
  }),
  (rows) => ({
    chart: [{ timestamp: rows.map(([date]) => date), quote: [{ close: rows.map((row) => row[1]) }] }],
  }),
  (rows) => rows,
];

export const jsonValue = (dice) => dice.pick(JSON_SHAPES)(datedRows(dice));

export function xlsx(dice) {
  const rows = rowsOf(dice).map(([time, ...values]) => [[time / DAY + 25_569], ...values]);
  return workbook({ Notes: [['About', 'this']], Prices: [['Date', 'A', 'B'], ...rows] }, dice.between(1, 3));
}

export function parquet(dice) {
  const rows = rowsOf(dice);
  const noted = dice.pick([
    {},
    { metadata: { timezone: 'Asia/Tokyo' } },
    { metadata: { timezone: '+02:00' } },
  ]);
  return parquetWriteBuffer({
    columnData: [
      { name: 'Date', data: rows.map(([time]) => new Date(time)) },
      { name: 'Ticker', data: rows.map(() => 'A') },
      { name: 'Close', data: rows.map(([, close], i) => (i === 2 ? null : close)), type: 'DOUBLE' },
    ],
    codec: dice.pick(['SNAPPY', 'UNCOMPRESSED']),
    rowGroupSize: dice.pick([16, 1000]),
    kvMetadata: [{ key: 'pandas', value: JSON.stringify({ columns: [{ field_name: 'Date', ...noted }] }) }],
  });
}
