import { beforeEach, describe } from 'vitest';
import { native } from '../../src/kernels/addon.ts';

/** Declares the tests once for each SIMD level that this machine has. */
export function atEveryLevel(title, declare) {
  describe.each(native((addon) => addon.levels()))(`${title} at %s`, (level) => {
    beforeEach(() => native((addon) => addon.useLevel(level)));
    declare(level);
  });
}
