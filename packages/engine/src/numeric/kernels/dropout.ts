import type { Random } from '../random.ts';
import type { NetworkLayer } from './network-layers.ts';

/** Variational dropout (Gal and Ghahramani, 2016): a sample has the same input and recurrent masks at every step. */
export function dropoutMasks(
  layers: NetworkLayer[],
  samples: number,
  { dropout, recurrentDropout }: { dropout: number; recurrentDropout: number },
  random: Random,
): Float32Array {
  const runs = layers.slice(0, -1).flatMap(({ cell, channels, units }) => [
    { count: channels, rate: dropout },
    { count: cell === 'mlp' ? 0 : units, rate: recurrentDropout },
  ]);
  const masks = new Float32Array(samples * runs.reduce((sum, { count }) => sum + count, 0));
  for (let at = 0; at < masks.length;) {
    for (const { count, rate } of runs) {
      const kept = 1 / (1 - rate);
      for (const end = at + count; at < end; at++) masks[at] = kept * Number(random.uniform() >= rate);
    }
  }
  return masks;
}
