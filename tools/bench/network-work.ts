import { availableParallelism } from 'node:os';
import { network, type NetworkOptions } from 'tapecast';
import { loadBytes, noise, saveArray } from './arrays.ts';

/** A network and its data, as both sides get them. */
export interface NetworkWork {
  options: NetworkOptions;
  samples: number;
  steps: number;
  files: Record<'x' | 'y' | 'weights', string>;
}

export const THREADS = [1, 2].filter((count) => count <= availableParallelism());
export const onThreads = (threads: number): string => (threads === 1 ? 'on one thread' : 'on two threads');

/** `x` has a window for each sample, unless fewer `rows` are given for windows that overlap. */
export function networkWork(
  scratch: string,
  options: NetworkOptions,
  samples: number,
  steps: number,
  rows = samples * steps,
): NetworkWork {
  const outputs = options.outputs * (options.sequences ? steps : (options.decoder?.steps.length ?? 1));
  const files = {
    x: saveArray(scratch, 'x', new Float32Array(rows * options.inputs).map(noise)),
    y: saveArray(scratch, 'y', new Float32Array(samples * outputs).map(noise)),
    weights: saveArray(scratch, 'weights', network({ ...options, threads: 1 }).weights()),
  };
  return { options, samples, steps, files };
}

export function arraysOf({ files }: NetworkWork): Record<keyof NetworkWork['files'], Float32Array> {
  const [x, y, weights] = [files.x, files.y, files.weights].map((path) => new Float32Array(loadBytes(path)));
  return { x, y, weights };
}
