/** Less than this share of a value is rounding. */
export const FAINTEST = 1e-13;

/** The greatest size among the values that are not NaN. */
export function magnitude(values: Float64Array): number {
  let most = 0;
  for (let row = 0; row < values.length; row++)
    if (Math.abs(values[row]) > most) most = Math.abs(values[row]);
  return most;
}

/** Errors below this are only the rounding of the values. It is above zero, so that its log is a number. */
export const roundingOf = (values: Float64Array): number => FAINTEST * Math.max(magnitude(values), 1e-100);

/** Whether the values differ by more than the rounding of numbers of that `size`. NaN is passed over. */
export function varies(values: Float64Array, size = magnitude(values)): boolean {
  const rounding = FAINTEST * size;
  const first = values.find((value) => !Number.isNaN(value)) ?? NaN;
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row] - first) > rounding) return true;
  return false;
}
