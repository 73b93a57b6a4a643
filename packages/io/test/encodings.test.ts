import { sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';
import { read, readPredictions } from '../src/index.ts';

const { write } = sandbox();
const file = (name, bytes) => write(name, Buffer.from(bytes, 'latin1'));
const namesOf = ({ series }) => series.map(({ name }) => name);
/** Да and Ну in windows-1251. */
const [one, other] = ['\xc4\xe0', '\xcd\xf3'];
const long = (header, ...days) =>
  `Date,${header},Close\n${[one, other].flatMap((name, i) => days[i].map((day) => `2020-01-0${day},${name},${day + i}\n`)).join('')}`;
const wide = (name, day) => `Date,${name}\n2020-01-0${day},1\n2020-01-0${day + 1},2\n`;

it.each([
  ['ids', [long('Ticker', [1, 2], [3, 4])]],
  ['other labels', [long('Firm', [1, 2], [1, 2])]],
  ['the columns of two files', [wide(one, 1), wide(other, 3)]],
])('does not splice %s that differ only in undecodable bytes', async (_, contents) => {
  const files = contents.map((content, i) => file(`${i}.csv`, content));
  await expect(read(files)).rejects.toMatchObject({
    code: 'ambiguous',
    message: expect.stringContaining('`encoding`'),
  });
  expect(namesOf(await read(files, { encoding: 'windows-1251' }))).toEqual(['Да', 'Ну']);
});

it('reads undecodable names that stay distinct, and joins one over two files', async () => {
  const files = [
    file('a.csv', `Cours \xe0 la cl\xf4ture\n\n${wide('Nestl\xe9', 1)}`),
    file('b.csv', 'Date,Ticker,Close\n2020-01-03,Nestl\xe9,3\n2020-01-03,Herm\xe8s,4\n'),
  ];
  expect(namesOf(await read(files))).toEqual(['Nestl\ufffd', 'Herm\ufffds']);
});

it('decodes several bytes to a letter, and refuses an unknown encoding', async () => {
  const path = file('X.csv', wide('\x89\x7e', 1));
  expect(namesOf(await read(path, { encoding: 'Shift_JIS' }))).toEqual(['円']);
  await expect(read(path, { encoding: 'klingon' })).rejects.toMatchObject({
    code: 'bad-option',
    message: expect.stringContaining('`encoding`'),
  });
});

it('reads predictions in the same way', async () => {
  const path = file('P.csv', `unique_id,ds,y,m\n${one},2020-01-01,1,2\n${other},2020-01-02,3,4\n`);
  await expect(readPredictions(path, {})).rejects.toThrow('`encoding`');
  expect(namesOf(await readPredictions(path, { encoding: 'cp1251' }))).toEqual(['Да', 'Ну']);
});

it('takes an accent written in two ways for one, in file names, headers and cells', async () => {
  const files = [
    write('Cafe\u0301.csv', wide('Close', 1)),
    write('b.csv', 'Date,Cafe\u0301\n2020-01-03,1\n'),
    write('c.csv', 'Date,Ticker,Close\n2020-01-05,Cafe\u0301,1\n2020-01-06,Caf\xe9,2\n'),
  ];
  const { series } = await read(files);
  expect(series).toMatchObject([{ name: 'Caf\xe9', values: { length: 5 } }]);
});
