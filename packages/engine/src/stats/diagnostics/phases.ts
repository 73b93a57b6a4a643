/** The mean and the count of the known values in each phase, row mod period. The mean is 0 where there are none. */
export function byPhase(values: Float64Array, period: number): Record<'means' | 'counts', Float64Array> {
  const [means, counts] = [new Float64Array(period), new Float64Array(period)];
  for (let row = 0, phase = 0; row < values.length; row++, phase = phase + 1 === period ? 0 : phase + 1) {
    if (Number.isNaN(values[row])) continue;
    means[phase] += values[row];
    counts[phase]++;
  }
  for (let phase = 0; phase < period; phase++) means[phase] /= counts[phase] || 1;
  return { means, counts };
}
