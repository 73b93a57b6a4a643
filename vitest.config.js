import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const bundle = fileURLToPath(new URL('dist/index.js', import.meta.url));

const project = (name, include, { exclude = [], ...more } = {}) => ({
  // As for a user, `tapecast` is the bundle, and Node loads it untransformed.
  resolve: { alias: [{ find: /^tapecast$/, replacement: bundle }] },
  test: {
    name,
    include: [include],
    exclude,
    server: { deps: { external: [bundle] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...more,
  },
});

const kernels = 'packages/engine/test/numeric/kernels/**/*.test.ts';
const statistics = 'packages/*/test/**/*.statistics.test.ts';
const tfjsNode = 'packages/tfjs/test/node/**/*.test.ts';
// These pass getters and shared memory, which cannot reach an addon in another process.
const inProcessOnly = ['**/*-arguments.test.ts'];
const packages = ['cli', 'cluster', 'contract', 'engine', 'io', 'report', 'sdk', 'tfjs', 'words'];

export default defineConfig({
  test: {
    // nx runs two projects at a time.
    maxWorkers: '50%',
    projects: [
      project('kernels', kernels, { exclude: process.env.TAPECAST_REMOTE ? inProcessOnly : [] }),
      // Files share a process, so that the engine is loaded and optimised once. No test mocks a module.
      ...packages.map((name) =>
        project(name, `packages/${name}/test/**/*.test.ts`, {
          exclude: [kernels, statistics, tfjsNode],
          isolate: false,
          // Reading extra certificates triples Node's start-up, and these tests start it hundreds of times.
          env: { NODE_EXTRA_CA_CERTS: '' },
        }),
      ),
      project('build-scripts', 'tools/build/test/**/*.test.ts'),
      project('statistics', statistics, { isolate: false, testTimeout: 300_000 }),
      project('tfjs-node', tfjsNode),
      project('data', 'tests/data/**/*.test.ts'),
      project('docs', 'tests/docs/**/*.test.ts'),
      project('browser', 'tests/report/**/*.test.ts'),
      project('fuzz', 'tests/fuzz/**/*.test.ts'),
      // Each of its tests starts a server and several processes.
      project('redis', 'tests/cluster/**/*.test.ts', { maxConcurrency: 3 }),
      project('package', 'tests/package/**/*.test.ts'),
    ],
  },
});
