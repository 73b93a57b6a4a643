// Installs the development dependencies where a fresh clone has none, or the lock file has moved on.
import './check-toolchain.js';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.js';

/** @param {string} path */
const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (
  !changed('node_modules/tsdown') ||
  changed('node_modules/.package-lock.json') < changed('package-lock.json')
) {
  // `npm install --global git+…` leaks --global into the clone that it prepares.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-global', '--no-audit', '--loglevel=error']);
}
