import { execFileSync } from 'node:child_process';

import { join } from 'node:path';
import { network } from 'tapecast';

import type { Row } from '../comparison.ts';
import { againstPeer } from '../against-peer.ts';
import { arraysOf, networkWork, onThreads, THREADS, type NetworkWork } from '../network-work.ts';
import { root } from '../paths.ts';
import type { Task } from '../side.ts';

/** Batch, steps, inputs, units. */
const SHAPES = [
  [32, 20, 8, 32],
  [72, 5, 12, 50],
  [72, 21, 12, 50],
  [72, 252, 12, 50],
  [64, 60, 27, 50],
  [72, 21, 208, 50],
  [72, 21, 12, 200],
  [128, 60, 64, 128],
];

/** The answer is the losses of the first five steps from the same weights. */
export function trainingStepTask(work: NetworkWork): Task {
  const { x, y, weights } = arraysOf(work);
  const net = network({ ...work.options, weights });
  const step = (): number => net.trainBatch(x, y, work);
  return { answer: Array.from({ length: 5 }, step), work: step };
}

function peakGigaflops(scratch: string): number {
  const program = join(scratch, 'peak');
  const native = process.arch === 'x64' ? '-march=native' : '-mcpu=native';
  execFileSync(process.env.CXX ?? 'c++', [
    '-std=gnu++20',
    '-O2',
    native,
    '-o',
    program,
    join(root, 'tools/bench/peak.cpp'),
  ]);
  return Number(execFileSync(program, { encoding: 'utf8' }));
}

export const trainingStep: Row = {
  target: 'geometric mean 2× PyTorch, no shape under 1×',
  async *measure(effort, scratch) {
    const peak = peakGigaflops(scratch);
    for (const threads of THREADS) {
      for (const shape of SHAPES) {
        const [batch, steps, inputs, units] = shape;
        const work = `${shape.join(', ')} ${onThreads(threads)}`;
        const parameters = networkWork(
          scratch,
          { cell: 'lstm', inputs, units: [units], outputs: 1, threads },
          batch,
          steps,
        );
        const comparison = await againstPeer(
          { work, task: 'training_step', environment: 'torch', parameters, tolerance: 1e-4 },
          effort,
        );
        const gigaflops = (8 * batch * steps * units * (3 * units + 2 * inputs)) / comparison.ours.ms / 1e6;
        yield {
          ...comparison,
          note: `${gigaflops.toFixed(0)} GFLOP/s, ${((100 * gigaflops) / threads / peak).toFixed(0)}% of peak`,
        };
      }
    }
  },
};

export const sequenceStep: Row = {
  target: '2.5× PyTorch',
  async *measure(effort, scratch) {
    for (const threads of THREADS) {
      const options = {
        cell: 'lstm',
        inputs: 46,
        units: [24],
        outputs: 1,
        sequences: true,
        threads,
      } as const;
      const parameters = networkWork(scratch, options, 32, 128);
      const work = `32, 128, 46, 24 ${onThreads(threads)}`;
      yield await againstPeer(
        { work, task: 'training_step', environment: 'torch', parameters, tolerance: 1e-4 },
        effort,
      );
    }
  },
};
