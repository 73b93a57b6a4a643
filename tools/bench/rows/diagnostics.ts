import { acf, adf, archTest, kpss, ljungBox, pacf } from 'tapecast';
import { loadBytes, noise, saveArray } from '../arrays.ts';
import type { Row } from '../comparison.ts';
import { againstPeer } from '../against-peer.ts';
import type { Task } from '../side.ts';

const tests: Record<string, (values: Float64Array) => number> = {
  adf: (values) => adf(values).statistic,
  kpss: (values) => kpss(values).statistic,
  acf: (values) => acf(values).values[2],
  pacf: (values) => pacf(values).values[2],
  ljungBox: (values) => ljungBox(values).statistic,
  archTest: (values) => archTest(values).statistic,
};

export function diagnosticsTask({ file, test }: { file: string; test: string }): Task {
  const values = new Float64Array(loadBytes(file));
  const work = (): number => tests[test](values);
  return { answer: [work()], work };
}

export const diagnostics: Row = {
  target: '2× statsmodels',
  async *measure(effort, scratch) {
    const file = saveArray(scratch, 'noise', new Float64Array(5000).map(noise));
    for (const test of Object.keys(tests)) {
      const work = `${test} of 5,000 rows`;
      yield againstPeer(
        { work, task: 'diagnostics', environment: 'sci', parameters: { file, test }, tolerance: 1e-8 },
        effort,
      );
    }
  },
};
