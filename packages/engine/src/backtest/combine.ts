import type { FullOutlook } from '../models/complete.ts';

/** Averages the members of each fold and lays the folds end to end. `folds` is [fold][member]. */
export function combineOutlooks(folds: FullOutlook[][]): FullOutlook {
  const cutoffs = folds.reduce((sum, [member]) => sum + member.mean.length, 0);
  const combine = (pick: (outlook: FullOutlook) => Float64Array): Float64Array => {
    const combined = new Float64Array(cutoffs);
    let offset = 0;
    for (const members of folds) {
      for (const values of members.map(pick)) {
        for (let i = 0; i < values.length; i++) combined[offset + i] += values[i] / members.length;
      }
      offset += members[0].mean.length;
    }
    return combined;
  };
  const [[first]] = folds;
  return {
    mean: combine(({ mean }) => mean),
    variance: combine(({ variance }) => variance),
    pUp: combine(({ pUp }) => pUp),
    quantiles: first.quantiles.map((_, k) => combine(({ quantiles }) => quantiles[k])),
    varianceQuantiles: first.varianceQuantiles.map((_, k) =>
      combine(({ varianceQuantiles }) => varianceQuantiles[k]),
    ),
  };
}
