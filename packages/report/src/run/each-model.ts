import { folded } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';

const MOST_UNFOLDED = 3;

/** A part for each model. Of many, all but the first are folded away. */
export const eachModel = (names: string[], partOf: (name: string, index: number) => Content): Content =>
  names.map((name, index) =>
    index > 0 && names.length > MOST_UNFOLDED ? folded(name, partOf(name, index)) : partOf(name, index),
  );
