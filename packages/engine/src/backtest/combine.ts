import type { FullDistribution } from '../scoring/distribution/distribution.ts';

const NONE = new Float64Array(0);

function addShare(to: Float64Array, offset: number, values: Float64Array, shares: number): void {
  for (let i = 0; i < values.length; i++) to[offset + i] += values[i] / shares;
}

/** Averages the members of each fold and lays the folds end to end. `folds` is [fold][member]. */
export function combineDistributions(folds: FullDistribution[][]): FullDistribution {
  if (folds.length === 1 && folds[0].length === 1) return folds[0][0];
  const cutoffs = folds.reduce((sum, [member]) => sum + member.mean.length, 0);
  const combine = (pick: (distribution: FullDistribution) => Float64Array): Float64Array => {
    const combined = new Float64Array(cutoffs);
    let offset = 0;
    for (const members of folds) {
      for (const member of members) addShare(combined, offset, pick(member), members.length);
      offset += members[0].mean.length;
    }
    return combined;
  };
  const [[first]] = folds;
  return {
    mean: combine(({ mean }) => mean),
    variance: combine(({ variance }) => variance),
    pUp: first.pUp && combine(({ pUp = NONE }) => pUp),
    quantiles: first.quantiles.map((_, k) => combine(({ quantiles }) => quantiles[k])),
    varianceQuantiles: first.varianceQuantiles.map((_, k) =>
      combine(({ varianceQuantiles }) => varianceQuantiles[k]),
    ),
  };
}
