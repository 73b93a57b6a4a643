import { join } from 'node:path';
import { fit, lstm, predict, read, type Data } from 'tapecast';
import { writeFileSync } from 'node:fs';
import { noise } from '../arrays.ts';
import type { Row } from '../comparison.ts';
import { answerOf } from '../against-peer.ts';
import type { Task } from '../side.ts';

const ROWS = 6200;
/** The rows that have come since the models were saved. */
const NEWER_ROWS = 100;

interface Parameters {
  files: string[];
  models: string[];
  calls: number;
}

const dateOf = (row: number): string =>
  new Date(Date.UTC(2000, 0, 3 + row + 2 * Math.floor(row / 5))).toISOString().slice(0, 10);

function writePrices(path: string): string {
  let close = 100;
  const lines = Array.from({ length: ROWS }, (_, row) => {
    close *= Math.exp(noise() / 100);
    const reach = 1 + Math.abs(noise()) / 100;
    return `${dateOf(row)},${close * reach},${close / reach},${close}\n`;
  });
  writeFileSync(path, `Date,High,Low,Close\n${lines.join('')}`);
  return path;
}

async function serve(models: string[], data: Data, calls: number): Promise<number> {
  for (let call = 0; call < calls; call++) await predict(models[call % models.length], data);
  return process.resourceUsage().maxRSS / 1024;
}

/** The answer is the time of the first pass, worker start included, and the peak memory after it, a fifth and all of the calls. */
export async function servingTask({ files, models, calls }: Parameters): Promise<Task> {
  const data = await read(files);
  const start = performance.now();
  const first = await serve(models, data, models.length);
  const ms = performance.now() - start;
  const answer = [
    ms,
    first,
    await serve(models, data, calls / 5),
    await serve(models, data, (4 * calls) / 5),
  ];
  return { answer, work: () => undefined };
}

export const serving: Row = {
  target: '200 saved models loaded and used in under 2 s; memory flat over 10,000 calls',
  async *measure({ rounds }, scratch) {
    const [count, calls] = rounds === 1 ? [5, 50] : [200, 10_000];
    const files = ['A', 'B', 'C'].map((name) => writePrices(join(scratch, `${name}.csv`)));
    const data = await read(files);
    const models = Array.from({ length: count }, (_, seed) => join(scratch, `${seed}.tapecast`));
    // How long a model trained makes no difference to serving it.
    const options = { models: [lstm({ epochs: 1 })], from: '2023-01-01', asOf: dateOf(ROWS - NEWER_ROWS) };
    for (const [seed, out] of models.entries()) await fit(data, { ...options, seed, out });
    const [ms, peakMb, early, late] = await answerOf('serving', {
      files,
      models,
      calls,
    } satisfies Parameters);
    const note = `${early.toFixed(0)} MB after ${calls / 5} more calls, ${late.toFixed(0)} MB after ${calls}`;
    yield { work: `${count} models, one after another`, ours: { ms, peakMb }, alone: true, note };
  },
};
