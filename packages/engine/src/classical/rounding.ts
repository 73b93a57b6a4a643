/** Errors below this are only the rounding of the values. Above zero, so that its log is a number. */
export function roundingOf(values: Float64Array): number {
  let largest = 1e-100;
  for (let row = 0; row < values.length; row++)
    if (Math.abs(values[row]) > largest) largest = Math.abs(values[row]);
  return 1e-13 * largest;
}
