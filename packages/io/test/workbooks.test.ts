import { CFB, utils, write as writeBook } from '@e965/xlsx';
import { timesOf } from '@tapecast/engine/testing';
import { sandbox, workbook } from '@tapecast/testing';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it, onTestFinished, vi } from 'vitest';
import { read } from '../src/index.ts';

const { write } = sandbox();
const expected = [{ name: 'X', times: timesOf('2020-01-02', '2020-01-03'), values: Float64Array.of(1.5, 2) }];
const rows = (column, day, ...values) => [['Date', column], ...values.map((value, i) => [[day + i], value])];
const plain = workbook({ A: rows('Close', 43_832, 1.5, 2) });
const SHEET = 'xl/worksheets/sheet0.xml';

function written(bookType) {
  const day = (v) => ({ t: 'n', v, z: 'm/d/yy' });
  const sheet = utils.aoa_to_sheet([
    ['Date', 'Close'],
    [day(43_832), 1.5],
    [day(43_833), 2],
  ]);
  return writeBook(utils.book_new(sheet), { bookType, type: 'buffer' });
}

function edited(book, ...edits) {
  const files = unzipSync(book);
  for (const [name, from, to] of edits)
    files[name] = strToU8(name in files ? strFromU8(files[name]).replace(from, to) : to);
  return zipSync(files);
}

it.each(['xlsx', 'xlsm', 'xlsb', 'xls', 'ods'])('reads .%s whatever the time zone', async (kind) => {
  vi.stubEnv('TZ', 'Pacific/Auckland');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await read(write(`X.${kind}`, written(kind)))).series).toMatchObject(expected);
});

it.each([
  ['cells with no address', edited(plain, [SHEET, / r="\w+"/g, ''])],
  [
    'dates counted from 1904',
    edited(workbook({ A: rows('Close', 42_370, 1.5, 2) }), [
      'xl/workbook.xml',
      '<sheets>',
      '<workbookPr date1904="true"/>$&',
    ]),
  ],
  [
    'a chart sheet',
    edited(
      plain,
      ['xl/workbook.xml', '<sheets>', '$&<sheet name="Chart" sheetId="2" r:id="c"/>'],
      [
        'xl/_rels/workbook.xml.rels',
        '<Relationships>',
        '$&<Relationship Id="c" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/chartsheet" Target="chartsheets/c.xml"/>',
      ],
      ['xl/chartsheets/c.xml', '', '<chartsheet/>'],
    ),
  ],
  [
    'a link over a whole sheet',
    edited(plain, [SHEET, '</sheetData>', '$&<hyperlink ref="A1:XFD1048576" location="A1"/>']),
  ],
  ['an empty row far below', edited(plain, [SHEET, '</sheetData>', '<row r="900000000"/>$&'])],
])('reads a workbook with %s', async (_, book) => {
  expect((await read(write('X.xlsx', book))).series).toMatchObject(expected);
});

/** A FilePass record in the place of the one that follows the first. */
function withPassword(xls) {
  const book = CFB.read(xls, { type: 'buffer' });
  const { content } = CFB.find(book, 'Workbook');
  const filePass = Buffer.from('2f000600000001000100', 'hex');
  CFB.utils.cfb_add(
    book,
    'Workbook',
    Buffer.concat([content.subarray(0, 20), filePass, content.subarray(20)]),
  );
  return CFB.write(book, { type: 'buffer' });
}

const stored = Buffer.from(zipSync(unzipSync(plain), { level: 0 })).toString('latin1');
const understated = Buffer.from(
  zipSync({ [SHEET]: new Uint8Array(1e5), 'xl/workbook.xml': strToU8('<workbook/>') }),
);
understated.writeUInt32LE(10, understated.indexOf('PK\x01\x02') + 24);

it.each([
  ['a password', withPassword(written('xls')), 'has a password'],
  ['a changed digit', Buffer.from(stored.replace('>1.5<', '>7.5<'), 'latin1'), 'damaged'],
  ['a sheet that is cut short', edited(plain, [SHEET, /<\/sheetData>.*/, '']), 'damaged'],
  ['a sheet that cannot be parsed', edited(plain, [SHEET, '<c r="B2"', '$& t="s"']), 'damaged'],
  ['more bytes than it declares', understated, 'damaged'],
  [
    'a cell that is repeated a billion times',
    edited(written('ods'), [
      'content.xml',
      '<table:table-cell ',
      '$&table:number-columns-repeated="1000000000" ',
    ]),
    'bytes once unpacked',
  ],
])('refuses a workbook with %s', async (_, book, message) => {
  await expect(read(write('X.xlsx', book))).rejects.toThrow(message);
});

it.each([
  [
    'rival columns',
    { US: rows('Rate', 43_832, 1, 2), UK: rows('Rate', 43_832, 3, 4) },
    { 'US.Rate': 2, 'UK.Rate': 2 },
  ],
  [
    'a column that goes on',
    { Old: rows('Rate', 43_832, 1, 2, 3), New: rows('Rate', 43_833, 2, 3, 4) },
    { Rate: 4 },
  ],
  [
    'a sheet for each year',
    { 2019: rows('Close', 43_500, 1, 2), 2020: rows('Close', 43_832, 3, 4) },
    { X: 4 },
  ],
  [
    'tickers that do not overlap',
    { A: rows('Close', 43_500, 1, 2), B: rows('Close', 43_832, 3, 4) },
    { A: 2, B: 2 },
  ],
  [
    'a sheet for each country and year',
    {
      'US 2019': rows('Rate', 43_500, 1, 2),
      'US 2020': rows('Rate', 43_832, 1, 2),
      'UK 2020': rows('Rate', 43_832, 3, 4),
    },
    { 'US.Rate': 4, 'UK.Rate': 2 },
  ],
])('names the series of %s', async (_, sheets, lengths) => {
  const { series } = await read(write('X.xlsx', workbook(sheets)));
  expect(Object.fromEntries(series.map(({ name, times }) => [name, times.length]))).toEqual(lengths);
});
