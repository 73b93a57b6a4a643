/** The lower median, so that it is one of the values. Sorts in place. */
export function median(values: Float64Array): number {
  return values.sort()[(values.length - 1) >> 1];
}
