import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Roughly normal and different at each run, so that nothing can be tuned to it. */
export const noise = (): number => 2 * (Math.random() + Math.random() + Math.random()) - 3;

/** Both sides read their input from the same file. Returns its path. */
export function saveArray(folder: string, name: string, values: Float32Array | Float64Array): string {
  const path = join(folder, name);
  writeFileSync(path, values);
  return path;
}

export const loadBytes = (path: string): ArrayBuffer => new Uint8Array(readFileSync(path)).buffer;

export function loadColumns(path: string, rows: number): Float64Array[] {
  const all = new Float64Array(loadBytes(path));
  return Array.from({ length: all.length / rows }, (_, i) => all.subarray(i * rows, (i + 1) * rows));
}
