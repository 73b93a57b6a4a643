/** For results, which are JSON and so have no NaN. */
export const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null);
