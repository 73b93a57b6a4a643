import { defineConfig } from 'vitest/config';

const project = (name, include, exclude = []) => ({
  test: { name, include, exclude, testTimeout: 120_000, hookTimeout: 120_000 },
});
const kernels = ['packages/engine/test/numeric/kernels/**/*.test.ts'];
// These pass getters and shared memory, which cannot reach an addon in another process.
const inProcessOnly = ['**/*-arguments.test.ts'];
const tfjs = ['packages/tfjs/test/node/**/*.test.ts'];

export default defineConfig({
  test: {
    projects: [
      project('kernels', kernels, process.env.TAPECAST_REMOTE ? inProcessOnly : []),
      project(
        'product',
        ['packages/*/test/**/*.test.ts', 'tools/*/test/**/*.test.ts'],
        [...kernels, ...tfjs],
      ),
      project('tfjs', tfjs),
      project('data', ['tests/data/**/*.test.ts']),
      project('docs', ['tests/docs/**/*.test.ts']),
      project('report', ['tests/report/**/*.test.ts']),
      project('fuzz', ['tests/fuzz/**/*.test.ts']),
      // Each of its tests starts a server and several processes.
      { test: { ...project('cluster', ['tests/cluster/**/*.test.ts']).test, maxConcurrency: 3 } },
      project('package', ['tests/package/**/*.test.ts']),
    ],
  },
});
