import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { schemasOf, type CommandName } from '@tapecast/sdk';
import { inCommandLineTerms } from '@tapecast/words';

test.each<[CommandName, string, string]>([
  ['forecast', 'Give a shorter `horizons`, or `each`.', 'Give a shorter --horizon, or --each.'],
  ['forecast', '`predict: return` and `dateOrder: dmy`', '--predict return and --date-order dmy'],
  ['forecast', '`from: 2030-01-01T10:00` is late', '--from 2030-01-01T10:00 is late'],
  ['forecast', '`stageOptions`, `gru.reset=before`', '--set, --set gru.reset=before'],
  ['forecast', '`fit()`, `fit({ each: true })`', '`tapecast fit`, `tapecast fit --each`'],
  ['forecast', '`serve({ redis: URL })`', '`tapecast worker --redis URL`'],
  ['forecast', '`horizons` must be a list, but got 1.', '--horizon (horizons) must be a list, but got 1.'],
  ['forecast', '`seed` must be a number, but got "x".', '--seed must be a number, but got "x".'],
  ['forecast', 'There is no option `horizon`.', 'There is no option horizon.'],
  ['forecast', 'give `command` in `auditScript()`', 'give `command` in `tapecast audit`'],
  ['audit', 'give `command` in `auditScript()`', 'give --command'],
  ['diagnose', '`period` and `testLags`', '--period and --lags'],
])('%s rewrites %s', (command, text, expected) => {
  expect(inCommandLineTerms(text, { command, schemas: schemasOf(command) })).toBe(expected);
});

test.each([
  'Give `period`, another `name`, a `constructor` or `npm install x`.',
  'There is no series "`each`".',
  'The command failed.\n  Its own `seed` is wrong; call `fit()`.',
])('%s stays as it is', (text) => {
  expect(inCommandLineTerms(text, { schemas: schemasOf('forecast') })).toBe(text);
});

const folder = mkdtempSync(join(tmpdir(), 'tapecast-wording-'));
afterAll(() => rmSync(folder, { recursive: true }));
const rows = Array.from(
  { length: 300 },
  (_, row) =>
    `${new Date(Date.UTC(2020, 0, 1 + row)).toISOString().slice(0, 10)},${100 + Math.sin(row * row)}`,
);
writeFileSync(join(folder, 'A.csv'), ['date,close', ...rows].join('\n'));
writeFileSync(join(folder, 'run.yaml'), 'horizons: [1x]');
const bin = fileURLToPath(new URL('../../../bin/tapecast.js', import.meta.url));
const run = (line: string) =>
  spawnSync(process.execPath, [bin, ...line.split(' ')], { cwd: folder, encoding: 'utf8' });

test('a wrong option is named as it was given', () => {
  expect(run('forecast A.csv --config run.yaml').stderr).toMatch(
    /^error: `horizons` in run.yaml must be a span/,
  );
  expect(run('forecast A.csv --config run.yaml --horizon 1h').stderr).toMatch(
    /^error: --horizon 1h is shorter/,
  );
});

test('the screen, the notes, the JSON and the page name flags', () => {
  const { stdout, stderr } = run('forecast A.csv --model ridge --horizon 20 --out out');
  expect(stdout).toMatch(/earlier\s+--from/);
  expect(stderr).toMatch(/--from\s+fixes/);
  expect(JSON.parse(run('forecast A.csv --model naive --json').stdout).notes[0]).toContain('--from fixes it');
  const page = readFileSync(join(folder, 'out/report.html'), 'utf8');
  expect(page).toContain('--from fixes it');
  expect(page).toContain('an earlier --from');
});
