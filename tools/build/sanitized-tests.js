// Runs the kernel tests on an addon built with AddressSanitizer and UBSan. Needs GCC on Linux.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root, run } from './run.js';

/** @param {string} name */
const library = (name) => execFileSync('g++', [`-print-file-name=${name}`], { encoding: 'utf8' }).trim();

run(process.execPath, ['tools/build/addon.js', '--sanitize'], { CXX: 'g++' });
run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--project', 'kernels'], {
  TAPECAST_ADDON: join(root, 'build/sanitized/Release/tapecast.node'),
  // Node is not instrumented, so the runtime has to come first; it finds C++ exceptions through libstdc++.
  LD_PRELOAD: `${library('libasan.so')} ${library('libstdc++.so')}`,
  // Node leaves its own memory to the operating system at exit.
  ASAN_OPTIONS: 'detect_leaks=0',
});
