import { finiteOrNull, finiteView } from '../numeric/statistics/finite.ts';
import { clarkWest } from './clark-west.ts';
import { confidenceSet } from './confidence-set.ts';
import type { Membership, Tests } from './details.ts';
import { pesaranTimmermann } from './pesaran-timmermann.ts';
import type { HorizonPredictions } from './predictions.ts';
import type { ScoredColumns } from './scored-columns.ts';
import { TARGETS } from './targets/registry.ts';
import { areTooFew } from './verdicts.ts';

const SET_SIGNIFICANCE = 0.1;

/** A model with too few losses stays out, and one alone has no rival. */
function memberships(losses: Float64Array[], horizon: number, seed: number): (Membership | null)[] {
  const entrants = losses.filter((own) => !areTooFew(finiteView(own).length, horizon));
  if (entrants.length < 2) return losses.map(() => null);
  const ps = confidenceSet(entrants, horizon, seed);
  return losses.map((own) => {
    const index = entrants.indexOf(own);
    return index < 0 ? null : { p: ps[index], included: ps[index] > SET_SIGNIFICANCE };
  });
}

/** For each of the forecasts. */
export function testsOf(
  { y, horizon, predict, forecasts }: HorizonPredictions,
  columns: ScoredColumns[],
  seed: number,
): Tests[] {
  const [points, intervals] = (['pointLoss', 'pinball'] as const).map((loss) =>
    memberships(
      columns.map((own) => own[loss]),
      horizon,
      seed,
    ),
  );
  const testable = TARGETS[predict].noChange !== undefined && !areTooFew(y.length, horizon);
  return columns.map(({ outcome, forecast, naive, move, call }, index) => ({
    clarkWest:
      testable && forecasts[index].model !== 'naive'
        ? finiteOrNull(clarkWest(outcome, forecast, naive, horizon))
        : null,
    pesaranTimmermann: testable ? finiteOrNull(pesaranTimmermann(move, call, horizon)) : null,
    confidenceSet: { point: points[index], interval: intervals[index] },
  }));
}
