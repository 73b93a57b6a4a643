import { createRequire } from 'node:module';
import { barSeries } from '@tapecast/engine/testing';
import { root, sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';

// Node's own loader is under test, so the test runner's must not stand in for it.
const { forecast } = createRequire(import.meta.url)(`${root}dist/index.js`);
const { path, write } = sandbox();
const A = barSeries('A', 700, 1);

/** It forecasts a rise of `step` percent if a worker runs the same code as the main thread, which reads the options. */
const plugin = (head) => `import { createRequire } from 'node:module';
  import { defineModel } from '${root}dist/index.js';
  const require = createRequire(import.meta.url);
  ${head}
  export default defineModel({
    name: 'mine',
    options: { planned: step },
    fit: () => step,
    predict: ({ levels }, { horizons, firstCutoff }, fitted, { planned }) => {
      return horizons.map(() => ({ mean: new Float64Array(levels.length - firstCutoff).fill(fitted === planned ? fitted / 100 : 0) }));
    },
  });`;

async function stepOf(folder, more = {}) {
  let reused;
  const { forecasts } = await forecast(
    { series: [A] },
    {
      plugins: [path(`${folder}/mine.mjs`)],
      models: ['mine'],
      horizons: [1],
      baseline: 'drift',
      refit: 'never',
      out: path(`${folder}/out`),
      onProgress: (progress) => (reused = progress.reused),
      ...more,
    },
  );
  return [Math.round(100 * Math.log(forecasts[0].value / A.values.at(-1))), reused];
}

const esm = (step) => `export const step = ${step};`;
const commonJs = (step) => `exports.step = ${step};`;

it.each([
  ['the plugin', '', 'mine.mjs', (step) => plugin(`const step = ${step};`), 1],
  ['a module two imports away', "import { step } from './near.mjs';", 'far.mjs', esm, 1],
  ['an imported CommonJS module', "import { step } from './far.cjs';", 'far.cjs', commonJs, 1],
  ['required JSON', "const step = require('./far.json');", 'far.json', String, 1],
  ['a module with a computed name', "const { step } = await import('./far' + '.mjs');", 'far.mjs', esm, 0],
  [
    'a required one with a computed name',
    "const { step } = require('./far' + '.cjs');",
    'far.cjs',
    commonJs,
    0,
  ],
])('runs the new code after an edit of %s', async (folder, head, file, code, reused) => {
  write(`${folder}/mine.mjs`, plugin(head));
  write(`${folder}/near.mjs`, "export * from './far.mjs';");
  for (const step of [1, 2, 1]) {
    write(`${folder}/${file}`, code(step));
    expect((await stepOf(folder))[0]).toBe(step);
  }
  expect(await stepOf(folder)).toEqual([1, reused]);
});

it('refuses a package that was upgraded, and a required ES module that was edited', async () => {
  write('package/mine.mjs', plugin("import { step } from 'far';"));
  write('package/node_modules/far/index.js', commonJs(1));
  write('package/node_modules/far/package.json', '{"version": "1.0.0"}');
  write('required/mine.mjs', plugin("const { step } = require('./far.mjs');"));
  write('required/far.mjs', esm(1));
  for (const folder of ['package', 'required']) expect(await stepOf(folder)).toEqual([1, 0]);
  write('package/node_modules/far/package.json', '{"version": "2.0.0"}');
  write('required/far.mjs', esm(2));
  for (const folder of ['package', 'required'])
    await expect(stepOf(folder)).rejects.toThrow('Restart the process');
});

it('caches no fit under the wrong code when the plugin is edited during a run', async () => {
  write('during/mine.mjs', plugin("import { step } from './far.mjs';"));
  write('during/far.mjs', esm(1));
  const onProgress = () => write('during/far.mjs', esm(2));
  await expect(stepOf('during', { onProgress })).rejects.toThrow('changed during the run');
  write('during/far.mjs', esm(1));
  expect(await stepOf('during')).toEqual([1, 0]);
});
