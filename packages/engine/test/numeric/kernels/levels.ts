import { afterEach, beforeEach, describe, expect } from 'vitest';
import { native } from '../../../src/numeric/addon.ts';

const levels = process.env.TAPECAST_SIMD ? [process.env.TAPECAST_SIMD] : native((addon) => addon.levels());

/** Declares the tests once for each SIMD level that this machine has, or for the one in TAPECAST_SIMD. */
export function atEveryLevel(title, declare) {
  describe.each(levels)(`${title} at %s`, (level) => {
    beforeEach(() => native((addon) => addon.useLevel(level)));
    afterEach(() => expect(native((addon) => addon.level())).toBe(level));
    declare(level);
  });
}
