import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import * as tapecast from 'tapecast';

const dist = new URL('../../../dist/', import.meta.url);

test("the bundled declarations accept a user's right calls and refuse the wrong ones", () => {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --target es2023 --types node'.split(' ');
  // Under the root, where `tapecast` resolves to the bundle through the package's own exports.
  const program = fileURLToPath(new URL('../build/types.fixture.ts', dist));
  copyFileSync(new URL('types.fixture.ts', import.meta.url), program);
  const { stdout, status } = spawnSync(process.execPath, [tsc, ...flags, program], { encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('the declarations stay small', () => {
  const files = readdirSync(dist).filter((name) => name.endsWith('.d.ts'));
  expect(files.reduce((sum, name) => sum + statSync(new URL(name, dist)).size, 0)).toBeLessThan(300_000);
});

test('what only the command line needs is not published', () => {
  for (const name of ['describeOptions', 'readConfig', 'TARGETS']) expect(tapecast).not.toHaveProperty(name);
  const { exports } = JSON.parse(readFileSync(new URL('../package.json', dist), 'utf8'));
  expect(JSON.stringify(exports)).not.toContain('internal');
});
