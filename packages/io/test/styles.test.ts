import { gzipSync } from 'node:zlib';
import { DAY, noise, weekdays } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { read } from '../src/index.ts';

const { write } = sandbox();

const inLocale = (locale, options) => (time) =>
  new Date(time).toLocaleDateString(locale, { timeZone: 'UTC', ...options });
const iso = (time) => new Date(time).toISOString().slice(0, 10);
const dateStyles = [
  iso,
  (time) => `${iso(time)} 00:00:00-05:00`,
  (time) => `${iso(time)}T16:00:00+09:00`,
  (time) => iso(time).replaceAll('-', ''),
  (time) => time / 1000,
  (time) => time,
  (time) => time / DAY + 25_569,
  ...['en-US', 'en-GB', 'de', 'ja', 'nl'].map((locale) => inLocale(locale)),
  ...['en-US', 'en-GB', 'de', 'fr', 'es', 'zh'].map((locale) => inLocale(locale, { dateStyle: 'long' })),
  inLocale('de', { dateStyle: 'short' }),
];
const numberStyles = [
  String,
  (value) => value.toExponential(),
  ...['en-US', 'de', 'fr', 'de-CH', 'en-IN'].map((locale) => new Intl.NumberFormat(locale).format),
  ...[
    ['en-US', 'USD'],
    ['de', 'EUR'],
    ['pt-BR', 'BRL'],
  ].map(([locale, currency]) => new Intl.NumberFormat(locale, { style: 'currency', currency }).format),
];
const encodings = [
  Buffer.from,
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  gzipSync,
];

const style = fc.record({
  seed: fc.nat(),
  layout: fc.constantFrom('bars', 'wide', 'long'),
  date: fc.nat(dateStyles.length - 1),
  number: fc.nat(numberStyles.length - 1),
  encoding: fc.nat(encodings.length - 1),
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  missing: fc.constantFrom('', '.', 'NA', 'null', '#N/A', '-'),
  above: fc.constantFrom([], [['Prices of 2020']], [['Source:', 'Bank'], ['Exported', '2024-01-31'], []]),
  below: fc.constantFrom([], [[], []], [['Total', '12']], [[], ['© 2024 The Bank']]),
  letters: fc.constantFrom('toString', 'toUpperCase', 'toLowerCase'),
  ...Object.fromEntries(
    ['newestFirst', 'reversedColumns', 'quoteAll', 'trailingDelimiter'].map((name) => [name, fc.boolean()]),
  ),
});

function tableOf({ seed, layout, letters }, date, number) {
  const times = [...weekdays(45, iso(Date.UTC(1990, 0, 1) + (seed % 11_000) * DAY))];
  const column = (index, scale) =>
    [...noise(45, seed + index)].map((value, row) =>
      row === 7 + index ? NaN : Math.round(scale * (300 + 20 * value)) / 100,
    );
  const [a, b] = [column(0, 10 ** (seed % 6)), column(1, 1)];
  const expected = (name, values) => ({
    name,
    times: Float64Array.from(times.filter((_, row) => !Number.isNaN(values[row]))),
    values: Float64Array.from(values.filter((value) => !Number.isNaN(value))),
  });
  const header = (...names) => names.map((name) => name[letters]());
  if (layout === 'bars') {
    const rows = times.map((time, row) => [date(time), ...[b[row], b[row], a[row], 1000 * row].map(number)]);
    return {
      header: header('Date', 'High', 'Low', 'Close', 'Volume'),
      rows,
      series: [expected('prices', a)],
    };
  }
  const series = [expected('A', a), expected('B', b)];
  if (layout === 'wide')
    return {
      header: [...header('Date'), 'A', 'B'],
      rows: times.map((time, row) => [date(time), number(a[row]), number(b[row])]),
      series,
    };
  const rows = times.flatMap((time, row) => [
    ['A', date(time), number(a[row])],
    ['B', date(time), number(b[row])],
  ]);
  return { header: header('series_id', 'date', 'value'), rows, series };
}

it('reads back what was written, in whatever style', async () => {
  await fc.assert(
    fc.asyncProperty(style, async (chosen) => {
      const { delimiter, missing, above, below } = chosen;
      const { header, rows, series } = tableOf(chosen, dateStyles[chosen.date], (value) =>
        Number.isNaN(value) ? missing : numberStyles[chosen.number](value),
      );
      const table = [header, ...(chosen.newestFirst ? rows.toReversed() : rows)]
        .map((row) => (chosen.reversedColumns ? row.toReversed() : row))
        .map((row) => (chosen.trailingDelimiter ? [...row, ''] : row));
      const cell = (value) => (chosen.quoteAll || String(value).includes(delimiter) ? `"${value}"` : value);
      const text = [...above, ...table, ...below]
        .map((row) => row.map(cell).join(delimiter))
        .join(chosen.lineEnd);
      const found = await read(write('prices.csv', encodings[chosen.encoding](text)));
      expect(found.series.toSorted((one, other) => one.name.localeCompare(other.name))).toMatchObject(series);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('gives a result or its own error for any damage to a file', async () => {
  const clean = Buffer.from(
    `Date,High,Low,Close\n${[...weekdays(9)].map((time, i) => `${iso(time)},1${i}.5,9,"1,0${i}0"`).join('\n')}`,
  );
  const damage = fc.array(
    fc.tuple(fc.nat(clean.length - 1), fc.constantFrom(...Buffer.from('\n\r,;"0-:/. T{\0\xff'))),
    { maxLength: 12 },
  );
  await fc.assert(
    fc.asyncProperty(damage, fc.nat(clean.length), async (changes, length) => {
      const bytes = Buffer.from(clean);
      for (const [at, byte] of changes) bytes[at] = byte;
      const outcome = await read(write('damaged.csv', bytes.subarray(0, length))).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.name, outcome.stack).toBe('TapecastError');
      else
        for (const { times, values } of outcome.series)
          expect([...times, ...values].every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
