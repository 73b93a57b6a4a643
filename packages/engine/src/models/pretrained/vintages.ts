import * as z from 'zod';
import { singles, timestamp } from '../../numeric/schemas.ts';
import { isoDate } from '../../series/dates.ts';
import { OUTPUTS } from './head.ts';
import { INPUTS } from './inputs.ts';
import stored from './weights.json' with { type: 'json' };

export const SHAPE = {
  cell: 'lstm',
  inputs: INPUTS,
  units: [16],
  outputs: OUTPUTS,
  skip: true,
  sequences: true,
} as const;

/** The weights of each member of the ensemble, learned from rows dated before `end`. */
export const vintageSchema = z.object({ end: timestamp, members: z.array(singles).min(1) });
export type WeightSet = z.output<typeof vintageSchema>;

/** As a vintage is kept in the source: 16-bit integers in base64. */
export interface StoredVintage {
  end: string;
  members: string[];
}

const STEPS_PER_UNIT = 4096;

export const storedVintage = ({ end, members }: WeightSet): StoredVintage => ({
  end: isoDate(end, false),
  members: members.map((weights) =>
    Buffer.from(Int16Array.from(weights, (weight) => Math.round(weight * STEPS_PER_UNIT)).buffer).toString(
      'base64',
    ),
  ),
});

function decoded(text: string): Float32Array {
  const weights = new Float32Array(new Int16Array(new Uint8Array(Buffer.from(text, 'base64')).buffer));
  for (let i = 0; i < weights.length; i++) weights[i] /= STEPS_PER_UNIT;
  return weights;
}

let shipped: WeightSet[] | undefined;

/** Those that ship with the package, oldest first. */
export const vintages = (): WeightSet[] =>
  (shipped ??= (stored as StoredVintage[]).map(({ end, members }) => ({
    end: Date.parse(end),
    members: members.map(decoded),
  })));

/** The latest that has seen nothing of this time, on any market. */
export const vintageAt = (time: number): WeightSet | undefined =>
  vintages().findLast(({ end }) => end <= time);
