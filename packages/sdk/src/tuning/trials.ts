import { following, jobsOf, TapecastError } from '@tapecast/engine';
import type { Fit, Plan, Tuning } from '@tapecast/engine';
import type { Session } from '../jobs/session.ts';

/** One choice of values, and how far it has been tested. */
export interface Attempt {
  /** Undefined for the untuned settings. */
  values?: unknown[];
  plan?: Plan;
  /** The log of its loss, by the number of folds. */
  losses: Map<number, number>;
  /** [fold][member]. They are let go once it is unlikely to be tested further. */
  fits: Fit[][];
  failure?: TapecastError;
}

export function attemptAt(tuning: Tuning, values?: unknown[]): Attempt {
  const attempt: Attempt = { values, losses: new Map(), fits: [] };
  try {
    return { ...attempt, plan: tuning.trialPlan(values) };
  } catch (error) {
    if (error instanceof TapecastError) return { ...attempt, failure: error };
    throw error;
  }
}

/** Equal for values that come to the same model. */
export const identityOf = ({ plan, values }: Attempt): string =>
  JSON.stringify(plan ? plan.specs[0] : values);

/** Tests it on the search's first `folds` folds, and fits only those that it lacks. */
export async function testOn(
  attempt: Attempt,
  folds: number,
  { objective }: Tuning,
  session: Session,
): Promise<number> {
  const { plan, fits, losses } = attempt;
  const known = losses.get(folds);
  if (!plan || attempt.failure || known !== undefined)
    return attempt.failure ? Infinity : (known ?? Infinity);
  const [spec] = plan.specs;
  const [jobs] = jobsOf({ ...plan, specs: [spec], folds: plan.folds.slice(fits.length, folds) });
  if (spec.warmStarts && jobs.length > 0)
    jobs[0] = jobs[0].map((job, member) => following(job, fits.at(-1)?.[member]));
  const [results] = jobs.length > 0 ? await session.runJobs([jobs], { crowded: true }) : [[]];
  const failure = results.flat().find((result) => 'failure' in result)?.failure;
  if (failure) {
    attempt.failure = new TapecastError(failure.code, failure.message);
    return Infinity;
  }
  fits.push(...(results as Fit[][]));
  const outlooks = fits.slice(0, folds).map((members) => members.map((fit) => fit.outlooks));
  const loss = await session.onWorker('trialLoss', plan, outlooks, objective);
  losses.set(folds, loss);
  return loss;
}
