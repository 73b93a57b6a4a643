/** NaN if there are no values. */
export function mean(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

export function centred(values: Float64Array, centre = mean(values)): Float64Array {
  const deviations = new Float64Array(values.length);
  for (let row = 0; row < deviations.length; row++) deviations[row] = values[row] - centre;
  return deviations;
}
