// Runs the kernel tests and the bindings' fuzzing on an addon that Clang builds with AddressSanitizer and UBSan.
// Arguments go to Vitest, and choose among all the kernel and fuzz tests; the other fuzzing needs dist/.
// Needs Linux, and Debian's clang and libclang-rt-dev or the like.
import { execFileSync } from 'node:child_process';
import { machine } from 'node:os';
import { join } from 'node:path';
import { root, run } from './run.js';

/** @param {string} name */
const library = (name) => execFileSync('clang++', [`-print-file-name=${name}`], { encoding: 'utf8' }).trim();

run(process.execPath, [
  'tools/build/addon.js',
  'clang',
  'CMAKE_CXX_COMPILER=clang++',
  'TAPECAST_SANITIZE=ON',
]);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['test/numeric/kernels/', 'fuzz/bindings'];
run(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--project=kernels', '--project=fuzz', ...chosen],
  {
    TAPECAST_ADDON: join(root, 'build/clang/Release/tapecast.node'),
    // Node is not instrumented, so the runtime has to come first; it finds C++ exceptions through libstdc++.
    LD_PRELOAD: `${library(`libclang_rt.asan-${machine()}.so`)} ${library('libstdc++.so')}`,
    // Node leaves its own memory to the operating system at exit.
    ASAN_OPTIONS: 'detect_leaks=0',
  },
);
