import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { csvOf, marketNoise, priceSeries } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { auditScript } from 'tapecast';
import { expect, it, vi } from 'vitest';

const { write, path } = sandbox();
const [header, ...lines] = csvOf(priceSeries('A', marketNoise(300, 1)))
  .trim()
  .split('\n');
const file = write('A.csv', `${[header, ...lines].join('\n')}\n`);
const newestFirst = write('newest.csv', [header, ...lines.toReversed()].join('\r\n'));

let scripts = 0;
/** A command that prints these columns, each an expression in the closes `c` and the row `t`. */
function command(columns, { dates = true, sorts = true, keep = 'true', before = '' } = {}) {
  const script = write(
    `script${scripts++}.cjs`,
    `const fs = require('fs');
    const rows = fs.readFileSync(process.argv[2], 'utf8').trim().split(/\\r?\\n/).slice(1).sort().map((line) => line.split(','));
    const c = rows.map((row) => parseFloat(row[1])), n = c.length;
    const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
    const wave = (k, t) => 2 * mean(c.map((value, s) => value * Math.cos((2 * Math.PI * k * (t - s)) / n)));
    ${before}
    const table = rows.map(([date], t) => [${dates ? 'date,' : ''} ${Object.values(columns).join(',')}]).filter((row, t) => ${keep});
    if (!${sorts}) table.reverse();
    const text = ['${dates ? 'date,' : ''}${Object.keys(columns).join()}', ...table].join('\\n') + '\\n';
    if (process.argv[3]) { fs.writeFileSync(process.argv[3], text); console.log('Done.'); } else process.stdout.write(text);`,
  );
  return `node ${script} {}`;
}
const causal = {
  change: 'c[t] - c[t - 1]',
  average: 't < 9 ? NaN : mean(c.slice(t - 9, t + 1))',
  mood: "c[t] > c[t - 1] ? 'glad' : 'sad'",
};
const fft = 'mean(c) + wave(1, t) + wave(2, t)';
const run = (given, options = {}, prices = file) =>
  auditScript(prices, { command: given, cuts: 3, ...options });
const named = ({ leaks }) => leaks.map(({ column }) => column).sort();

it('passes a causal script, with rounding noise and dropped warm-up rows', async () => {
  const noisy = {
    ...causal,
    single: 'c[t] * (1 + (n % 7) * 1e-8)',
    printed: '(c[t] + (t === 50 && n < 300 ? 1e-4 : 0)).toFixed(4)',
  };
  const result = await run(command(noisy, { keep: 't >= 20' }), { failOn: ['leak'] });
  expect(result).toMatchObject({
    leaks: [],
    unsteady: [],
    notes: [],
    passed: true,
    comparedBy: 'date',
    columns: Object.keys(noisy),
  });
});

it('names each column that leaks, and how far back', async () => {
  const leaky = {
    fft,
    next: 'c[t + 1]',
    centred: 'mean(c.slice(Math.max(t - 3, 0), t + 4))',
    rises: 'c[t + 1] > c[t]',
  };
  const result = await run(command({ ...causal, ...leaky }), { failOn: ['leak'] });
  expect(result).toMatchObject({ found: ['leak'], passed: false });
  const leaks = Object.fromEntries(result.leaks.map((leak) => [leak.column, leak]));
  expect(leaks).toEqual({
    fft: expect.objectContaining({ kind: 'changed', wholePast: true }),
    next: expect.objectContaining({ kind: 'missing', reach: 1, wholePast: false }),
    centred: expect.objectContaining({ kind: 'changed', reach: 3, wholePast: false }),
    rises: expect.objectContaining({ kind: 'changed', reach: 1 }),
  });
  const { date, cut, onCut, onWhole } = leaks.next.example;
  const after = lines[lines.findIndex((line) => line.startsWith(date)) + 1];
  expect([date, onCut, onWhole]).toEqual([cut, null, Number(after.split(',')[1])]);
});

it('names the column for which the last rows were dropped, unless it is the label', async () => {
  const dropping = command({ ...causal, target: 'c[t + 2]' }, { keep: 't + 2 < n' });
  expect(named(await run(dropping))).toEqual(['target']);
  expect(named(await run(dropping, { ignore: ['target'] }))).toEqual([]);
});

it('finds rows that are kept by what came later', async () => {
  const result = await run(command(causal, { keep: 't < 5 || c[t] > mean(c)' }));
  expect(named(result)).toEqual([null]);
});

it('finds a backward fill at an empty cell', async () => {
  const gappy = write('gap.csv', [header, ...lines.with(123, lines[123].replace(/,.*/, ','))].join('\n'));
  expect(named(await run(command({ filled: 'c[t] || c[t + 1]' }), {}, gappy))).toEqual(['filled']);
});

it.each([
  [file, true],
  [newestFirst, true],
  [newestFirst, false],
])('compares a table without dates by position (%#)', async (prices, sorts) => {
  const result = await run(`${command({ ...causal, fft }, { dates: false, sorts })} {out}`, {}, prices);
  expect([result.comparedBy, named(result)]).toEqual(['position', ['fft']]);
});

it('says that a script is not deterministic, and still finds a leak far beyond its noise', async () => {
  const result = await run(command({ dice: 'Math.random()', jittered: `${fft} + Math.random() / 1000` }));
  expect([result.unsteady, named(result)]).toEqual([['dice', 'jittered'], ['jittered']]);
  expect(result.notes.join()).toMatch(/not deterministic/);
});

it("keeps the file's bytes in its copies, runs no name as code, and removes them", async () => {
  const top = Buffer.from('"Kurse f\xfcr A\r\nund B"\r\n\r\nDatum;Kurs\r\n', 'latin1');
  const body = lines.toReversed().map((line) => `${line.replace(',', ';').replace('.', ',')}\r\n`);
  const odd = write(
    `a b';$(touch x).csv`,
    Buffer.concat([top, Buffer.from(`${body.join('')}Quelle: keine\r\n`)]),
  );
  const log = path('copies');
  const result = await run(`echo {} $(base64 < "{}" | tr -d '\\n') >> ${log}; cat '{}'`, { cuts: 1 }, odd);
  const copies = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const [whole, cut] = copies.map(([, bytes]) => Buffer.from(bytes, 'base64').toString('latin1'));
  expect(whole).toBe(readFileSync(odd, 'latin1'));
  expect(cut).toBe(whole.replace(body.filter((line) => line.slice(0, 10) > result.cuts[0]).join(''), ''));
  expect(cut.length).toBeLessThan(whole.length);
  expect(copies[0][0]).toMatch(/\/a_b____touch_x_\.csv$/);
  expect(copies.filter(([copy]) => existsSync(dirname(copy)))).toEqual([]);
});

it('leaves out the early cuts of a script that needs more rows', async () => {
  const result = await run(command(causal, { before: "if (n < 100) throw new Error('too short');" }));
  expect([result.cuts.length, result.leaks]).toEqual([2, []]);
  expect(result.notes.join()).toMatch(/may need more rows/);
});

it.each([
  ['command-failed', /exit code 7\.\n {2}no pandas/, 'echo no pandas >&2; exit 7 # {}', {}],
  ['command-failed', /is empty\. It must print its table/, 'true {}', {}],
  ['command-failed', /within 0.2 seconds.*`timeout`/, 'sleep 60; cat {}', { timeout: 0.2 }],
  ['bad-option', /must hold \{\}/, 'cat A.csv', {}],
  ['bad-option', /no column "x"/, 'cat {}', { ignore: ['x'] }],
  ['bad-input', /must read the file that \{\} stands for/, `cat ${file} # {}`, {}],
])('stops with %s: %s', async (code, message, given, options) => {
  await expect(run(given, options)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

it('stops the script and its children on a signal', async () => {
  const [controller, mark] = [new AbortController(), path('started')];
  const running = run(`sleep 60 & echo {} $! > ${mark}; wait`, { signal: controller.signal });
  const [copy, child] = await vi.waitFor(
    () => /(\S+) (\d+)\n/.exec(readFileSync(mark, 'utf8')).slice(1),
    30_000,
  );
  controller.abort();
  await expect(running).rejects.toMatchObject({ code: 'aborted' });
  expect(existsSync(dirname(copy))).toBe(false);
  await vi.waitFor(() => expect(() => process.kill(Number(child), 0)).toThrow(), 30_000);
});
