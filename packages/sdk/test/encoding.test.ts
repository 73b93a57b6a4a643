import { readFileSync } from 'node:fs';
import { sandbox } from '@tapecast/testing';
import { forecast, read } from 'tapecast';
import { expect, it } from 'vitest';

const { path, write } = sandbox();

it('finds a name however its accent is typed, and records the encoding in run.json', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `${1980 + i},${50 + (i % 7)},${20 + (i % 5)}`);
  const file = write('X.csv', Buffer.from(['year,Caf\xe9,Th\xe9', ...rows].join('\n'), 'latin1'));
  await forecast(await read(file, { encoding: 'windows-1252' }), {
    target: 'Cafe\u0301',
    inputs: ['The\u0301'],
    lags: { 'The\u0301': '400d' },
    models: ['naive'],
    horizons: [1],
    out: path('run'),
  });
  expect(JSON.parse(readFileSync(path('run/run.json'), 'utf8')).settings).toMatchObject({
    encoding: 'windows-1252',
    target: 'Caf\xe9',
    lags: { 'Th\xe9': expect.anything() },
  });
});
