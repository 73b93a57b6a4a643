import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Comparison, Row } from '../comparison.ts';
import { dataFolder, root } from '../paths.ts';
import { barsAsCsv, walksAsCsv } from '../seeded-files.ts';
import { cliCommand, timeCommand } from '../timed.ts';

function startUp(args: string[], rounds: number): Comparison {
  const best = (given: string[]): number =>
    Math.min(
      ...Array.from({ length: 10 * rounds }, () => {
        const start = performance.now();
        spawnSync(process.execPath, given);
        return performance.now() - start;
      }),
    );
  const [ms, startup] = [best([join(root, 'bin/tapecast.js'), ...args]), best(['--eval', '0'])];
  return {
    work: args.join(' '),
    ours: { ms, peakMb: NaN },
    alone: true,
    note: `${(ms / startup).toFixed(2)}× Node's own start`,
  };
}

/** Each is a file, or makes one's text. */
const INPUTS: [name: string, source: string | (() => string), target?: string][] = [
  ['100 rows', () => barsAsCsv(100, 1)],
  ['SPX_daily', 'market/SPX_daily.csv'],
  ['SPX_15min', 'market/intraday/SPX_15min.csv'],
  ['FRED-MD', 'macro/fred_md_2024-08.csv', 'UNRATE'],
  ['100,000 rows', () => barsAsCsv(1e5, 1, 'minutes')],
  ['1,000,000 rows', () => barsAsCsv(1e6, 1, 'minutes')],
  ['500 columns', () => walksAsCsv(2000, 500), 'S0'],
  ['5,000 columns', () => walksAsCsv(2000, 5000), 'S0'],
];

export const commands: Row = {
  target: "--help within twice Node's start; ten times the rows in about ten times the time and memory",
  // eslint-disable-next-line @typescript-eslint/require-await -- nothing may run beside the timed processes
  async *measure({ rounds, quick }, scratch) {
    yield startUp(['--help'], rounds);
    yield startUp(['forecast', '--help'], rounds);
    const out = join(scratch, 'out');
    const model = join(out, 'model.tapecast');
    for (const [name, source, target] of INPUTS.slice(0, quick ? 1 : undefined)) {
      const file = typeof source === 'string' ? join(dataFolder, source) : join(scratch, 'prices.csv');
      if (typeof source !== 'string') writeFileSync(file, source());
      if (!existsSync(file)) continue;
      const of = target === undefined ? [file] : [file, '--target', target];
      const runs = [
        ['inspect', file],
        ['diagnose', ...of],
        ['features', ...of, '--out', out],
        ['select', ...of],
        ['fit', ...of, '--out', model],
        ['predict', model, file],
        ['forecast', ...of, '--out', out],
        ['audit', join(out, 'predictions.csv')],
      ];
      for (const args of runs) {
        const { ms, peakMb } = timeCommand(cliCommand(args));
        yield { work: `${args[0]}, ${name}`, ours: { ms, peakMb }, alone: true };
      }
      rmSync(out, { recursive: true });
    }
  },
};
