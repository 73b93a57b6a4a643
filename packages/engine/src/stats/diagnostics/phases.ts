export interface Phases {
  /** Of the known values at each place in the period; 0 where there are none. */
  means: Float64Array;
  counts: Float64Array;
}

export function byPhase(values: Float64Array, period: number): Phases {
  const [means, counts] = [new Float64Array(period), new Float64Array(period)];
  for (let row = 0, phase = 0; row < values.length; row++, phase = phase + 1 === period ? 0 : phase + 1) {
    if (Number.isNaN(values[row])) continue;
    means[phase] += values[row];
    counts[phase]++;
  }
  for (let phase = 0; phase < period; phase++) means[phase] /= counts[phase] || 1;
  return { means, counts };
}
