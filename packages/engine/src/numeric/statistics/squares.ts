/** A plain loop is several times faster than a typed array's `map`. */
export function squares(
  values: Float64Array,
  squared: Float64Array = new Float64Array(values.length),
): Float64Array {
  for (let i = 0; i < values.length; i++) squared[i] = values[i] * values[i];
  return squared;
}

export function meanSquare(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  return sum / values.length;
}

export function roots(values: Float64Array): Float64Array {
  const all = new Float64Array(values.length);
  for (let i = 0; i < all.length; i++) all[i] = Math.sqrt(values[i]);
  return all;
}
