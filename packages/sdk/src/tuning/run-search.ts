import {
  createRandom,
  DEFAULT_TRIALS,
  deriveSeed,
  isoDate,
  limits,
  ranked,
  searches,
  TapecastError,
} from '@tapecast/engine';
import type { Plan, SearchResult, SearchTrial, Tuning, TuningSettings } from '@tapecast/engine';
import pLimit from 'p-limit';
import type { Session } from '../jobs/session.ts';
import { attemptAt, identityOf, testOn, type Attempt } from './trials.ts';

/** A search that proposes this many points in a row that were tried before has run out. */
const MOST_REPEATS = 300;
/** The share of the full test that a trial of successive halving gets on average. */
const HALVED_EFFORT = 0.26;

function trialsOf(attempts: Attempt[], { dimensions }: Tuning): SearchTrial[] {
  return attempts.map(({ values, losses, failure }, trial) => {
    const folds = Math.max(0, ...losses.keys());
    const loss = Math.exp((losses.get(folds) ?? NaN) - (attempts[0].losses.get(folds) ?? NaN));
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
}

/** Runs the search until its budget ends, and gives the values that won; undefined if the untuned settings did. */
export async function runSearch(
  tuning: Tuning,
  { search, trials, seconds, seed }: TuningSettings,
  session: Session,
): Promise<{ search: SearchResult; values?: unknown[] }> {
  const { dimensions, objective } = tuning;
  const budget = trials ?? (seconds === undefined ? DEFAULT_TRIALS : limits.trials);
  const sizes = dimensions.map(({ size }) => size);
  // Where a full test of every point costs no more than halving would, nothing is left to chance.
  const method =
    search === 'random' &&
    sizes.reduce((product, size) => product * size) <= HALVED_EFFORT * (trials ?? DEFAULT_TRIALS)
      ? 'grid'
      : search;
  const ground = {
    start: dimensions.map((one) => one.placeOf(one.start)),
    sizes,
    trials: seconds === undefined ? budget : (trials ?? Infinity),
  };
  const flights = searches[method](ground, createRandom(deriveSeed(seed, 'search')));

  const untuned = attemptAt(tuning);
  const { folds, dataset, specs, settings } = untuned.plan as Plan;
  const attempts = new Map([[identityOf(untuned), untuned]]);
  const began = performance.now();
  const timeUsed = (): number => (performance.now() - began) / 1000 / (seconds ?? Infinity);
  const expectedFolds =
    folds.length * (1 + (budget - 1) * (method === 'random' ? Math.max(HALVED_EFFORT, 1 / folds.length) : 1));
  const tried = new Set<Attempt>();
  let foldsTested = 0;
  const report = (share = Math.min(Math.max(foldsTested / expectedFolds, timeUsed()), 0.99)): void =>
    session.report({
      unit: 'trials',
      done: tried.size,
      total: ground.trials === Infinity ? tried.size : budget,
      share,
    });
  async function test(attempt: Attempt, count: number): Promise<number> {
    const before = Math.max(0, ...attempt.losses.keys());
    const loss = await testOn(attempt, count, tuning, session);
    tried.add(attempt);
    foldsTested += Math.max(count - before, 0);
    report();
    return loss;
  }

  /** Undefined for a new one that the budget has no room for. */
  function attemptFor(point: number[]): Attempt | undefined {
    const fresh = attemptAt(
      tuning,
      dimensions.map((dimension, axis) => dimension.valueAt(point[axis])),
    );
    if (!attempts.has(identityOf(fresh)) && attempts.size < budget) attempts.set(identityOf(fresh), fresh);
    return attempts.get(identityOf(fresh));
  }

  report(0);
  await test(untuned, folds.length);
  const asked = new Set<string>();
  let losses: number[];
  let leader: Attempt | undefined;
  let repeats = 0;
  for (let flight = flights.next(); !flight.done && timeUsed() < 1; flight = flights.next(losses)) {
    const { points, effort = 1 } = flight.value;
    const flying = points.map(attemptFor);
    const distinct = [...new Set(flying)].filter((attempt) => attempt !== undefined);
    const askedBefore = asked.size;
    for (const attempt of distinct) asked.add(`${effort} ${identityOf(attempt)}`);
    repeats = asked.size > askedBefore ? 0 : repeats + points.length;
    if (repeats > (attempts.size < budget ? MOST_REPEATS : 0)) break;

    for (const attempt of tried) if (attempt !== untuned && !distinct.includes(attempt)) attempt.fits = [];
    const count = Math.max(Math.round(effort * folds.length), 1);
    // A trial's loss is reported over the untuned one's on the same folds.
    await test(untuned, count);
    const own = await pLimit(session.lanes() + 1).map(distinct, (attempt) =>
      timeUsed() < 1 ? test(attempt, count) : Infinity,
    );
    losses = flying.map((attempt) => (attempt ? own[distinct.indexOf(attempt)] : Infinity));
    if (own.some((loss) => loss < Infinity)) leader = distinct[ranked(own)[0]];
  }
  // Where time ran out before a round had its winner, the one in the lead still gets the full test.
  if (leader) await test(leader, folds.length);
  report(1);

  const all = [...attempts.values()].filter((attempt) => tried.has(attempt));
  const finals = all.map(({ losses: known, failure }) =>
    failure ? Infinity : (known.get(folds.length) ?? Infinity),
  );
  const [best] = ranked(finals);
  const failure =
    finals[best] === Infinity
      ? untuned.failure
      : all.slice(1).every((one) => one.failure)
        ? all.at(1)?.failure
        : undefined;
  if (failure) throw new TapecastError(failure.code, `No trial could be run. ${failure.message}`);
  const { times } = dataset.target;
  const [from, until] = [times[folds[0].start], times[times.length - 1]].map((time) =>
    isoDate(time, dataset.spacing.unit === 'millisecond'),
  );
  return {
    values: all[best].values,
    search: {
      method,
      objective,
      model: specs[0].name,
      from,
      until,
      refit: settings.refit,
      folds: folds.length,
      best,
      trials: trialsOf(all, tuning),
    },
  };
}
