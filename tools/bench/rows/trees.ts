import { boostedTrees, predictTrees, type Trees } from 'tapecast';
import { loadColumns, noise, saveArray } from '../arrays.ts';
import type { Row } from '../comparison.ts';
import { againstPeer } from '../against-peer.ts';
import type { Task } from '../side.ts';

const HELD_OUT_ROWS = 4000;

/** The file's last column is the outcome. The answer is the root of the squared error on the held-out rows. */
export function treesTask({ file, rows }: { file: string; rows: number }): Task {
  const all = loadColumns(file, rows + HELD_OUT_ROWS);
  const [fitting, heldOut] = [
    all.map((column) => column.subarray(0, rows)),
    all.map((column) => column.subarray(rows)),
  ];
  const work = (): Trees => boostedTrees(fitting.slice(0, -1), fitting[all.length - 1]);
  const errors = predictTrees(work(), heldOut.slice(0, -1)).map(
    (prediction, i) => prediction - heldOut[all.length - 1][i],
  );
  return { answer: [Math.hypot(...errors) / Math.sqrt(HELD_OUT_ROWS)], work };
}

export const trees: Row = {
  target: '2× XGBoost, within 1 GB',
  async *measure(effort, scratch) {
    for (const [rows, columns] of [
      [5000, 40],
      [2500, 1300],
    ]) {
      const length = rows + HELD_OUT_ROWS;
      const table = new Float64Array(length * (columns + 1)).map(noise);
      for (let row = 0; row < length; row++)
        table[columns * length + row] += table[row] + Math.abs(table[length + row]);
      const parameters = { file: saveArray(scratch, 'table', table), rows };
      // With fresh noise each run, two sets of trees differ by up to about 2% by chance alone.
      yield againstPeer(
        {
          work: `100 trees on ${rows} × ${columns}`,
          task: 'trees',
          environment: 'xgb',
          parameters,
          tolerance: 0.04,
        },
        effort,
      );
    }
  },
};
