import {
  createRandom,
  dateAt,
  DEFAULT_TRIALS,
  deriveSeed,
  argsort,
  searches,
  TapecastError,
  type Search,
  type SearchName,
  type SearchResult,
  type SearchTrial,
  type Tuning,
  type TuningSettings,
} from '@tapecast/engine';
import pLimit from 'p-limit';
import type { Session } from '../jobs/session.ts';
import { HALVED_EFFORT, TrialBudget } from './trial-budget.ts';
import { identityOf, type Trial } from './trials.ts';

/** A search that proposes this many points in a row that were tried before has run out. */
const MOST_REPEATS = 300;

/** Where a full test of every point costs no more than halving would, nothing is left to chance. */
function methodOf({ search, trials = DEFAULT_TRIALS }: TuningSettings, sizes: number[]): SearchName {
  const points = sizes.reduce((product, size) => product * size);
  return search === 'random' && points <= HALVED_EFFORT * trials ? 'grid' : search;
}

/** Tests what the search proposes, until it or the budget runs out. */
async function follow(batches: ReturnType<Search>, trials: TrialBudget, session: Session): Promise<void> {
  const { untuned } = trials;
  const asked = new Set<string>();
  let losses: number[];
  let leader: Trial | undefined;
  let repeats = 0;
  for (let batch = batches.next(); !batch.done && trials.timeUsed < 1; batch = batches.next(losses)) {
    const { points, effort = 1 } = batch.value;
    const proposed = points.map((point) => trials.at(point));
    const distinct = [...new Set(proposed)].filter((trial) => trial !== undefined);
    const askedBefore = asked.size;
    for (const trial of distinct) asked.add(`${effort} ${identityOf(trial)}`);
    repeats = asked.size > askedBefore ? 0 : repeats + points.length;
    if (repeats > (trials.hasRoom ? MOST_REPEATS : 0)) break;
    for (const trial of trials.tested) if (trial !== untuned && !distinct.includes(trial)) trial.fits = [];

    const folds = Math.max(Math.round(effort * trials.plan.folds.length), 1);
    // A trial's loss is reported over the untuned one's on the same folds.
    await trials.test(untuned, folds);
    const own = await pLimit(session.concurrency() + 1).map(distinct, (trial) =>
      trials.timeUsed < 1 ? trials.test(trial, folds) : Infinity,
    );
    losses = proposed.map((trial) => (trial ? own[distinct.indexOf(trial)] : Infinity));
    if (own.some((loss) => loss < Infinity)) leader = distinct[argsort(own)[0]];
  }
  // Where time ran out before a round had its winner, the one in the lead still gets the full test.
  if (leader) await trials.test(leader);
}

/** The index of the lowest loss over all the folds. The first trial is the untuned one. */
function winnerOf(all: Trial[], folds: number): number {
  const finals = all.map(({ losses, failure }) => (failure ? Infinity : (losses.get(folds) ?? Infinity)));
  const [best] = argsort(finals);
  const [untuned, ...others] = all;
  const failure =
    finals[best] === Infinity ? untuned.failure : others.every((one) => one.failure) && others.at(0)?.failure;
  if (failure) throw new TapecastError(failure.code, `No trial could be run. ${failure.message}`);
  return best;
}

const recordsOf = (all: Trial[], { dimensions }: Tuning): SearchTrial[] =>
  all.map(({ values, losses, failure }, trial) => {
    const folds = Math.max(0, ...losses.keys());
    const loss = Math.exp((losses.get(folds) ?? NaN) - (all[0].losses.get(folds) ?? NaN));
    return {
      trial,
      values: Object.fromEntries(
        dimensions.map(({ name, start }, i) => [name, (values ? values[i] : start) ?? null]),
      ),
      folds,
      loss: !failure && Number.isFinite(loss) ? loss : null,
      ...(failure && { failure: failure.message }),
    };
  });

/** Runs the search until its budget ends, and gives the values that won; undefined if the untuned settings did. */
export async function runSearch(
  tuning: Tuning,
  settings: TuningSettings,
  session: Session,
): Promise<{ search: SearchResult; values?: unknown[] }> {
  const { dimensions, objective } = tuning;
  const sizes = dimensions.map(({ size }) => size);
  const method = methodOf(settings, sizes);
  const trials = new TrialBudget(tuning, settings, method, session);
  const space = { start: dimensions.map((one) => one.placeOf(one.start)), sizes, trials: trials.planned };
  trials.report(0);
  await trials.test(trials.untuned);
  await follow(searches[method](space, createRandom(deriveSeed(settings.seed, 'search'))), trials, session);
  trials.report(1);

  const { all, plan } = trials;
  const { target, spacing } = plan.dataset;
  const best = winnerOf(all, plan.folds.length);
  return {
    values: all[best].values,
    search: {
      method,
      objective,
      model: plan.specs[0].name,
      from: dateAt(target.times[plan.folds[0].start], spacing),
      until: dateAt(target.times[target.times.length - 1], spacing),
      refit: plan.settings.refit,
      folds: plan.folds.length,
      best,
      trials: recordsOf(all, tuning),
    },
  };
}
