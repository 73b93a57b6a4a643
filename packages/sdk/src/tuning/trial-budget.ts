import {
  DEFAULT_TRIALS,
  limits,
  type Plan,
  type SearchName,
  type Tuning,
  type TuningSettings,
} from '@tapecast/engine';
import type { Session } from '../jobs/session.ts';
import { identityOf, testOn, trialAt, type Trial } from './trials.ts';

/** The share of the full test that a trial of successive halving gets on average. */
export const HALVED_EFFORT = 0.26;

/** The trials of one search, within its budget of trials and of time. */
export class TrialBudget {
  readonly untuned: Trial;
  readonly plan: Plan;
  readonly budget: number;
  readonly tested = new Set<Trial>();
  private readonly known: Map<string, Trial>;
  private readonly began = performance.now();
  private foldsTested = 0;

  constructor(
    private readonly tuning: Tuning,
    private readonly settings: TuningSettings,
    private readonly method: SearchName,
    private readonly session: Session,
  ) {
    this.untuned = trialAt(tuning);
    this.plan = this.untuned.plan as Plan;
    this.budget = settings.trials ?? (settings.seconds === undefined ? DEFAULT_TRIALS : limits.trials);
    this.known = new Map([[identityOf(this.untuned), this.untuned]]);
  }

  /** Infinity where time is the only limit. */
  get planned(): number {
    return this.settings.seconds === undefined ? this.budget : (this.settings.trials ?? Infinity);
  }

  get timeUsed(): number {
    return (performance.now() - this.began) / 1000 / (this.settings.seconds ?? Infinity);
  }

  get hasRoom(): boolean {
    return this.known.size < this.budget;
  }

  /** Those that were tested, in the order that they were proposed. */
  get all(): Trial[] {
    return [...this.known.values()].filter((trial) => this.tested.has(trial));
  }

  /** Undefined for a new one that the budget has no room for. */
  at(point: number[]): Trial | undefined {
    const fresh = trialAt(
      this.tuning,
      this.tuning.dimensions.map((dimension, axis) => dimension.valueAt(point[axis])),
    );
    if (!this.known.has(identityOf(fresh)) && this.hasRoom) this.known.set(identityOf(fresh), fresh);
    return this.known.get(identityOf(fresh));
  }

  async test(trial: Trial, folds = this.plan.folds.length): Promise<number> {
    const before = Math.max(0, ...trial.losses.keys());
    const loss = await testOn(trial, folds, this.tuning, this.session);
    this.tested.add(trial);
    this.foldsTested += Math.max(folds - before, 0);
    const { length } = this.plan.folds;
    const effort = this.method === 'random' ? Math.max(HALVED_EFFORT, 1 / length) : 1;
    const expectedFolds = length * (1 + (this.budget - 1) * effort);
    this.report(Math.min(Math.max(this.foldsTested / expectedFolds, this.timeUsed), 0.99));
    return loss;
  }

  report(share: number): void {
    const done = this.tested.size;
    this.session.report({
      unit: 'trials',
      done,
      total: this.planned === Infinity ? done : this.budget,
      share,
    });
  }
}
