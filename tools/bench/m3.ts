import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder } from './paths.ts';

export interface M3Series {
  x: number[];
  /** What followed. */
  xx: number[];
  period: number;
}

const PERIODS: Record<string, number> = { YEARLY: 1, QUARTERLY: 4, MONTHLY: 12, OTHER: 1 };

/** Empty if the data are not there. */
export function readM3(): M3Series[] {
  const source = join(dataFolder, 'benchmarks/m3_data.json');
  if (!existsSync(source)) return [];
  const all = JSON.parse(readFileSync(source, 'utf8')) as Record<
    string,
    Omit<M3Series, 'period'> & { period: [string] }
  >;
  return Object.values(all).map(({ x, xx, period }) => ({ x, xx, period: PERIODS[period[0]] }));
}

export const meanOf = (values: number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

const meanGap = (a: ArrayLike<number>, b: number[]): number =>
  meanOf(b.map((value, i) => Math.abs(value - a[i])));

export const maseOf = ({ x, xx, period }: M3Series, path: ArrayLike<number>): number =>
  meanGap(path, xx) / meanGap(x, x.slice(period));
