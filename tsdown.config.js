import { defineConfig } from 'tsdown';

const node = { platform: 'node', format: 'esm', fixedExtension: false, logLevel: 'warn' };

export default defineConfig([
  {
    ...node,
    // dist/ stays flat: the worker and the addon are found relative to it.
    entry: {
      index: 'packages/sdk/src/index.ts',
      worker: 'packages/sdk/src/worker.ts',
      tfjs: 'packages/sdk/src/tfjs.ts',
      cli: 'packages/cli/src/main.ts',
    },
    // Its types come with the optional peer.
    deps: { neverBundle: ['@tensorflow/tfjs'] },
    dts: true,
  },
  // The report's script, which is read from dist/ and put into the page whole.
  { ...node, platform: 'browser', entry: 'packages/report/src/browser/zoom.ts', dts: false },
  {
    ...node,
    entry: ['tools/bench/main.ts', 'tools/bench/side.ts', 'tools/bench/accuracy.ts'],
    outDir: 'build/bench',
    // The harness times the built package, as a user calls it.
    deps: { neverBundle: ['tapecast'] },
    dts: false,
  },
  {
    ...node,
    entry: 'tools/docs/main.ts',
    outDir: 'build/docs',
    deps: { neverBundle: ['prettier'] },
    dts: false,
  },
]);
