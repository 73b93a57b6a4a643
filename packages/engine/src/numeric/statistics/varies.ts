/** A relative difference below this is rounding error. */
export const RELATIVE_TOLERANCE = 1e-13;

/** The largest absolute value, ignoring NaN. */
export function magnitude(values: Float64Array): number {
  let most = 0;
  for (let row = 0; row < values.length; row++)
    if (Math.abs(values[row]) > most) most = Math.abs(values[row]);
  return most;
}

/** The size of the values' rounding error. It is positive, so that its log is finite. */
export const roundingOf = (values: Float64Array): number =>
  RELATIVE_TOLERANCE * Math.max(magnitude(values), 1e-100);

/** Whether the values differ by more than the rounding error of numbers of that `size`. NaN is ignored. */
export function varies(values: Float64Array, size = magnitude(values)): boolean {
  const rounding = RELATIVE_TOLERANCE * size;
  const first = values.find((value) => !Number.isNaN(value)) ?? NaN;
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row] - first) > rounding) return true;
  return false;
}
