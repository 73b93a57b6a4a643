function addTimes(sum: Float64Array, values: Float64Array, weight: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] += weight * values[i];
}

/** As long as the first column. A column with a weight of 0 counts for nothing, even where it is NaN. */
export function weightedSum(columns: Float64Array[], weights: ArrayLike<number>): Float64Array {
  const sum = new Float64Array(columns[0].length);
  for (let k = 0; k < columns.length; k++) if (weights[k] !== 0) addTimes(sum, columns[k], weights[k]);
  return sum;
}
