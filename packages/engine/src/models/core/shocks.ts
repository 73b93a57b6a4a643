/** A series split into its ordinary course and its shocks, such as those of 2020. Each row rests on no later one. */
export interface Shocks {
  /** The levels as if no shock had come. NaN where they are. */
  ordinary: Float64Array;
  /** What is left of the latest shock. */
  open: Float64Array;
  /** The share of it that has lately been made good each row. */
  recovery: Float64Array;
  /** On the row of a shock: the part of it that may be a passing error of the ordinary kind. */
  fresh: Float64Array;
  /** The variance that recent shocks add to the next row. */
  variance: Float64Array;
}

/** In mean absolute surprises, each about three quarters of a standard deviation. */
const SHOCK = 6;
/** The rows that the usual change and the usual surprise are means of, and the fewest by which a shock can be told. */
const MEMORY = { change: 24, season: 4, surprise: 60 };
const FEWEST_ROWS = 10;
/** So many shocks in a row in one direction are a new trend. */
const LONGEST_RUN = 3;
/** The rows after which what is left of a shock is taken as permanent: for another shock, and in any case. */
const LASTS = { next: 12, most: 60 };
/** The share of the limit that a shock of just that size leaves in the ordinary course. A larger one leaves less. */
const KEPT = 0.5;
/** In limits. What lies beyond is a break, such as a devaluation, and no model of the ordinary course can say that it will fade. */
const LARGEST_PASSING = 4;
/** The share of its recent pace at which a recovery is expected to go on. */
const RECOVERY_SHARE = 0.75;
/**
 * A shock adds a share of its square to the next row's variance, with its size in limits taken to a power: one that is ten
 * times as large does not make the next rows ten times as uncertain. That decays with each calm row, and slower in a forecast.
 */
const AFTERSHOCK = { share: 0.2, power: 0.6, decay: 0.6, decayAhead: 0.8 };

/**
 * A surprise is a change less the usual one for its place in the season. One of more than 6 usual surprises is a shock,
 * and is left out of the ordinary course. So is the way back, as far as the series retraces it.
 */
export function shocksOf(levels: Float64Array, period: number): Shocks {
  const [open, recovery, fresh, variance] = [0, 1, 2, 3].map(() => new Float64Array(levels.length));
  const ordinary = levels.slice();
  const [usual, counts] = [new Float64Array(period), new Float64Array(period)];
  let [surprise, surprises, run] = [0, 0, 0];
  /** The permanent offset, the open one and its age, and how far the ordinary course has moved its way since. */
  let [settled, left, age, slack, rate, aftershock] = [0, 0, 0, 0, 0, 0];

  for (let row = 1; row < levels.length; row++) {
    const phase = row % period;
    const given = levels[row] - levels[row - 1] - usual[phase];
    const limit = surprises >= FEWEST_ROWS && counts[phase] > 0 ? SHOCK * surprise : Infinity;
    let isNew = false;
    aftershock *= AFTERSHOCK.decay;
    if (++age > LASTS.most) [settled, left] = [settled + left, 0];

    if (!Number.isNaN(given)) {
      const side = Math.sign(left);
      const undone = Math.min(Math.max(-(slack + side * given), 0), Math.abs(left));
      let rest = given + side * undone;
      // A step back of the usual size is noise, and no recovery.
      rate += (left === 0 ? 0 : Math.max(undone - surprise, 0) / Math.abs(left) - rate) / Math.min(age, 3);
      left -= side * undone;
      slack = Math.max(slack + side * given, 0);

      const isShock = Math.abs(rest) > limit;
      run = !isShock ? 0 : run * rest > 0 ? run + Math.sign(rest) : Math.sign(rest);
      if (isShock && Math.abs(run) <= LONGEST_RUN) {
        const kept = (KEPT * limit * limit) / rest;
        // A second shock in the same direction is no passing error.
        if (Math.abs(run) === 1)
          fresh[row] = Math.sign(rest) * Math.min(Math.abs(rest - kept), LARGEST_PASSING * limit);
        if (age > LASTS.next || left * rest < 0) [settled, left] = [settled + left, 0];
        [left, rest, age, slack, rate, isNew] = [left + rest - kept, kept, 0, Math.abs(kept), 0, true];
      }

      const excess = Math.abs(given - rest);
      aftershock +=
        AFTERSHOCK.share * (excess > limit ? limit * (excess / limit) ** AFTERSHOCK.power : excess) ** 2;
      if (given !== 0 && counts[phase] > 0 && levels[row] !== levels[row - 1])
        surprise += ((isNew ? limit : Math.abs(rest)) - surprise) / Math.min(++surprises, MEMORY.surprise);
      usual[phase] += rest / Math.min(++counts[phase], period > 1 ? MEMORY.season : MEMORY.change);
    }
    ordinary[row] = levels[row] - settled - left;
    [open[row], recovery[row], variance[row]] = [left, rate, aftershock];
  }
  return { ordinary, open, recovery, fresh, variance };
}

/** The change over a horizon as what is left of a shock fades. `lasting` is the share of a new one that the model expects to last. */
export const fadingAt = (
  { open, recovery, fresh }: Shocks,
  row: number,
  horizon: number,
  lasting: number,
): number => -RECOVERY_SHARE * (1 - (1 - recovery[row]) ** horizon) * open[row] - (1 - lasting) * fresh[row];

/** The variance that shocks add over a horizon, as they die down. */
export const shockVarianceAt = ({ variance }: Shocks, row: number, horizon: number): number =>
  (variance[row] * (1 - AFTERSHOCK.decayAhead ** horizon)) / (1 - AFTERSHOCK.decayAhead);

/** The share of the shocks' spread by which a recovery may overshoot. */
const OVERSHOOT = 1 / 3;

/**
 * A bound's `distance` from the centre, widened by shocks of this `variance`; `score` is its normal score. A recovery
 * seldom overshoots, so on that side the widening stops soon after what is `left` of the shock.
 */
export function widenedByShocks(distance: number, score: number, variance: number, left: number): number {
  if (variance === 0) return distance;
  const spread = Math.abs(score) * Math.sqrt(variance);
  const reach = score * left < 0 ? Math.min(spread, Math.abs(left) + OVERSHOOT * spread) : spread;
  return Math.sign(score) * Math.sqrt(distance ** 2 + reach ** 2);
}
