import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { autoArima } from 'tapecast';
import { maseOf, meanOf } from './m3.ts';
import { dataFolder } from './paths.ts';

/** A line is a series: its name, then its values, padded with empty cells. */
function readWeekly(part: 'train' | 'test'): number[][] {
  const text = gunzipSync(readFileSync(join(dataFolder, `benchmarks/m4-weekly-${part}.csv.gz`))).toString();
  const lines = text.replaceAll('"', '').trim().split(/\r?\n/).slice(1);
  return lines.map((line) => line.split(',').slice(1).filter(Boolean).map(Number));
}

/** M4 gives weekly series a period of 1, for the models and for the scale of MASE. */
export function arimaMaseOnM4Weekly(): number {
  const test = readWeekly('test');
  return meanOf(
    readWeekly('train').map((x, i) =>
      maseOf({ x, xx: test[i], period: 1 }, autoArima(x).forecast(test[i].length).mean),
    ),
  );
}
