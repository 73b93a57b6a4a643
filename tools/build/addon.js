// Compiles native/ into build/addon, or with --sanitize into build/sanitized.
import './check-toolchain.js';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { run } from './run.js';

const sanitize = process.argv.includes('--sanitize');

run(process.execPath, [
  createRequire(import.meta.url).resolve('cmake-js/bin/cmake-js'),
  'build',
  '--log-level=error',
  `--out=build/${sanitize ? 'sanitized' : 'addon'}`,
  `--parallel=${availableParallelism()}`,
  `--CDTAPECAST_SANITIZE=${sanitize ? 'ON' : 'OFF'}`,
]);
