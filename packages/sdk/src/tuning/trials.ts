import {
  failureAmong,
  chainedJob,
  jobsOf,
  TapecastError,
  type FoldResult,
  type Plan,
  type Tuning,
} from '@tapecast/engine';
import type { Session } from '../jobs/session.ts';

/** One choice of values, and how far it has been tested. */
export interface Trial {
  /** Undefined for the untuned settings. */
  values?: unknown[];
  plan?: Plan;
  /** The log of its loss, by the number of folds. */
  losses: Map<number, number>;
  /** [fold][member]. They are freed once the trial is unlikely to be tested further. */
  fits: FoldResult[][];
  failure?: TapecastError;
}

export function trialAt(tuning: Tuning, values?: unknown[]): Trial {
  const trial: Trial = { values, losses: new Map(), fits: [] };
  try {
    return { ...trial, plan: tuning.trialPlan(values) };
  } catch (error) {
    if (error instanceof TapecastError) return { ...trial, failure: error };
    throw error;
  }
}

/** Equal for values that come to the same model. */
export const identityOf = ({ plan, values }: Trial): string => JSON.stringify(plan ? plan.specs[0] : values);

/** Tests it on the search's first `folds` folds, and fits only those that it lacks. */
export async function testOn(
  trial: Trial,
  folds: number,
  { objective }: Tuning,
  session: Session,
): Promise<number> {
  const { plan, fits, losses } = trial;
  const known = losses.get(folds);
  if (!plan || trial.failure || known !== undefined) return trial.failure ? Infinity : (known ?? Infinity);
  const [spec] = plan.specs;
  const [jobs] = jobsOf({ ...plan, specs: [spec], folds: plan.folds.slice(fits.length, folds) });
  if (spec.warmStarts && jobs.length > 0)
    jobs[0] = jobs[0].map((job, member) => chainedJob(job, fits.at(-1)?.[member]));
  const [results] = jobs.length > 0 ? await session.runJobs([jobs], { singleThreaded: true }) : [[]];
  const failure = failureAmong(results.flat());
  if (failure) {
    trial.failure = new TapecastError(failure.code, failure.message);
    return Infinity;
  }
  fits.push(...(results as FoldResult[][]));
  const distributions = fits.slice(0, folds).map((members) => members.map((fit) => fit.distributions));
  const loss = await session.onWorker('trialLoss', plan, distributions, objective);
  losses.set(folds, loss);
  return loss;
}
