/** Sorts in place. Of two middle values it takes the lower, so that it is one that occurs. */
export function median(values: Float64Array): number {
  return values.sort()[(values.length - 1) >> 1];
}
