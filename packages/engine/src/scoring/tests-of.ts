import { finiteView } from '../statistics/finite.ts';
import { finiteOrNull } from '../statistics/finite-or-null.ts';
import { clarkWest } from './clark-west.ts';
import { confidenceSet } from './confidence-set.ts';
import type { Membership, Tests } from './details.ts';
import type { Evidence } from './evidence.ts';
import { pesaranTimmermann } from './pesaran-timmermann.ts';
import type { Track } from './track.ts';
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

/** For each of the track's forecasts. */
export function testsOf(
  { y, horizon, predict, forecasts }: Track,
  evidence: Evidence[],
  seed: number,
): Tests[] {
  const [points, intervals] = (['pointLoss', 'pinball'] as const).map((loss) =>
    memberships(
      evidence.map((own) => own[loss]),
      horizon,
      seed,
    ),
  );
  const testable = predict !== 'volatility' && !areTooFew(y.length, horizon);
  return evidence.map(({ outcome, forecast, naive, move, call }, index) => ({
    clarkWest:
      testable && forecasts[index].model !== 'naive'
        ? finiteOrNull(clarkWest(outcome, forecast, naive, horizon))
        : null,
    pesaranTimmermann: testable ? finiteOrNull(pesaranTimmermann(move, call, horizon)) : null,
    confidenceSet: { point: points[index], interval: intervals[index] },
  }));
}
