import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { root, sandbox } from '../sandbox.ts';

const { run, write, path } = sandbox();

const program = `
import { forecast, lstm, network, read, rolling, type Verdict } from 'tapecast';

const result = await forecast(await read(['../prices.csv']), { horizons: ['1w'], models: [lstm({ seeds: 1 })] });
const verdict: Verdict = result.scores[0].point.verdict;
const { mean } = rolling(Float64Array.of(1, 2, 3), { window: 2, stats: ['mean'] });
const net = network({ cell: 'lstm', inputs: 1, units: [2], outputs: 1 });
const loss: number = net.trainBatch(new Float32Array(1), Float32Array.of(3), { steps: 1 });
console.log(verdict, mean[2], loss);

export function mistakes() {
  // @ts-expect-error
  lstm({ units: 'many' });
  // @ts-expect-error
  lstm({ reset: 'before' });
  // @ts-expect-error
  return forecast({ series: [] }, { horizon: 1 });
}
`;

function succeed(command, args, cwd) {
  // Without the settings that `npm run` hands down, as a user's shell would be.
  const env = Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => name.startsWith('npm_'))
      .map((name) => [name, undefined]),
  );
  const { status, stdout, stderr } = run(command, args, { cwd, env });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const packed = () =>
  path(
    succeed('npm', ['pack', '--silent', '--pack-destination', path('')], root)
      .trim()
      .split('\n')
      .at(-1),
  );

it.each([
  ['tarball', packed],
  ['git', () => `git+file://${root}`],
])(
  'installs from a %s into an empty folder, where the CLI forecasts and the SDK has its types',
  { timeout: 400_000 },
  (name, source) => {
    const folder = path(name);
    succeed('cp', [`${root}node_modules/vega-datasets/data/sp500-2000.csv`, path('prices.csv')]);
    write(`${name}/package.json`, '{ "type": "module" }');
    write(`${name}/program.ts`, program);
    succeed('npm', ['install', source()], folder);
    expect(succeed('npx', ['tapecast', 'forecast', '../prices.csv', '--out', 'run'], folder)).toContain(
      'Has auto earned trust?',
    );
    expect(readFileSync(`${folder}/run/report.html`, 'utf8')).toMatch(/The MIT License[^]*new uPlot/);
    succeed(
      `${root}node_modules/.bin/tsc`,
      ['--strict', '--module', 'nodenext', '--target', 'es2022', 'program.ts'],
      folder,
    );
    expect(succeed(process.execPath, ['program.js'], folder)).toBe('same 2.5 9\n');

    write(
      `${name}/swing.js`,
      `import { defineFeature } from 'tapecast'; export default defineFeature({ name: 'swing', compute: ({ values }) => ({ swing: values.map((value, i) => value / values[i - 9]) }) });`,
    );
    const selecting = ['tapecast', 'select', '../prices.csv', '--plugin', 'swing.js', '--features', 'swing'];
    expect(succeed('npx', selecting, folder)).toContain('prices.swing');

    write(
      `${name}/mine.js`,
      `import { defineTfjsModel } from 'tapecast/tfjs'; export default defineTfjsModel({ name: 'mine', build() {} });`,
    );
    const plugged = run(
      'npx',
      ['tapecast', 'forecast', '../prices.csv', '--plugin', 'mine.js', '--model', 'mine'],
      { cwd: folder },
    );
    expect(plugged.status).toBe(1);
    expect(plugged.stderr).toContain('npm install @tensorflow/tfjs-node');
  },
);
