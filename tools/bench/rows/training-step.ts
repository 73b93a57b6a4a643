import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { network, type NetworkOptions } from 'tapecast';
import { loadBytes, noise, saveArray } from '../arrays.ts';
import type { Row } from '../comparison.ts';
import { duel } from '../duel.ts';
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

interface Parameters {
  shape: number[];
  threads: number;
  files: Record<'x' | 'y' | 'weights', string>;
}

const optionsOf = ([, , inputs, units]: number[]): NetworkOptions => ({
  cell: 'lstm',
  inputs,
  units: [units],
  outputs: 1,
});

/** The answer is the losses of the first five steps from the same weights. */
export function trainingStepTask({ shape, threads, files }: Parameters): Task {
  const [x, y, weights] = [files.x, files.y, files.weights].map((path) => new Float32Array(loadBytes(path)));
  const net = network({ ...optionsOf(shape), threads, weights });
  const work = (): number => net.trainBatch(x, y, { steps: shape[1] });
  return { answer: Array.from({ length: 5 }, work), work };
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
    for (const threads of [1, 2].filter((count) => count <= availableParallelism())) {
      for (const shape of SHAPES) {
        const [batch, steps, inputs, units] = shape;
        const files = {
          x: saveArray(scratch, 'x', new Float32Array(batch * steps * inputs).map(noise)),
          y: saveArray(scratch, 'y', new Float32Array(batch).map(noise)),
          weights: saveArray(scratch, 'weights', network(optionsOf(shape)).weights()),
        };
        const work = `${shape.join(', ')} on ${threads === 1 ? 'one thread' : 'two threads'}`;
        const parameters: Parameters = { shape, threads, files };
        const comparison = await duel(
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
