import { TapecastError } from '../error.ts';

export const damagedModel = (cause?: unknown): TapecastError =>
  new TapecastError(
    'bad-input',
    'The saved model is damaged: its parts do not fit together. Copy it afresh, or run `tapecast fit` again.',
    { cause },
  );

/**
 * For work that reads saved states. Each model and step shapes its own, so no schema checks them, and one that was
 * edited shows only when it is used.
 */
export function blamingDamage<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw cause instanceof TapecastError ? cause : damagedModel(cause);
  }
}
