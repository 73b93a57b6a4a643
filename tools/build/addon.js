// Compiles native/ into build/addon. For another build, name its folder and then its CMake variables (NAME=value).
import './check-toolchain.js';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { run } from './run.js';

const [folder = 'addon', ...variables] = process.argv.slice(2);

run(process.execPath, [
  createRequire(import.meta.url).resolve('cmake-js/bin/cmake-js'),
  'build',
  '--log-level=error',
  `--out=build/${folder}`,
  `--parallel=${availableParallelism()}`,
  ...variables.map((variable) => `--CD${variable}`),
]);
