import { createRandom } from '@tapecast/engine';

export function diceOf(seed) {
  const { uniform, normal } = createRandom(seed);
  const between = (least, most) => least + Math.floor(uniform() * (most - least + 1));
  return {
    normal,
    between,
    chance: (probability) => uniform() < probability,
    pick: (choices) => choices[between(0, choices.length - 1)],
    /** From `least` to `most` things that `make` gives. */
    several: (least, most, make) => Array.from({ length: between(least, most) }, (_, i) => make(i)),
  };
}
