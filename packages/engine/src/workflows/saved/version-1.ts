import { trailingMean } from '../../features/core/trailing.ts';
import { normalCdf } from '../../numeric/statistics/distributions.ts';
import { NORMAL_QUANTILES } from '../../scoring/distribution/distribution.ts';
import type { Lag, SourcedLag } from '../../series/lags.ts';
import { forwardChanges } from '../../series/outcomes.ts';
import { latestEnd } from '../../series/periods.ts';
import { isSameFrequency } from '../../series/spacing.ts';
import { addSpan } from '../../series/span.ts';
import type { TimeRules } from '../../series/time-rules.ts';
import type { SavedModel } from './saved-model.ts';

// What a model of format version 1 needs in order to forecast as it did when it was saved.

const RECENT_OUTCOMES = 252;
/** After a halt, the ties of months ago say nothing of the next row. */
const LATEST_OUTCOMES = 63;

/** Finds zero among a cutoff's quantiles, on straight lines between their normal scores. */
function probabilityAboveZero(bounds: Float64Array[], i: number): number {
  if (bounds[0][i] === bounds[bounds.length - 1][i]) return Number(bounds[0][i] > 0);
  let above = 1;
  while (above < bounds.length - 1 && bounds[above][i] < 0) above++;
  const low = bounds[above - 1][i];
  const share = low === 0 ? 0 : -low / (bounds[above][i] - low);
  return normalCdf(-((1 - share) * NORMAL_QUANTILES[above - 1] + share * NORMAL_QUANTILES[above]));
}

/** Quantiles cannot show that a rate often does not move at all, so the recent share of ties is taken off. */
export function uncalibratedChanceOfRise(
  bounds: Float64Array[],
  levels: Float64Array,
  horizon: number,
): Float64Array {
  const ties = forwardChanges(levels.subarray(-(bounds[0].length + horizon + RECENT_OUTCOMES)), horizon);
  for (let row = 0; row < ties.length; row++) ties[row] = Number(ties[row] === 0);
  const probabilities = trailingMean(ties, RECENT_OUTCOMES).slice(-bounds[0].length);
  const latest = trailingMean(ties, LATEST_OUTCOMES).subarray(-probabilities.length);
  for (let i = 0; i < probabilities.length; i++)
    probabilities[i] = probabilityAboveZero(bounds, i) * (1 - Math.min(probabilities[i], 2 * latest[i]));
  return probabilities;
}

/** Adds the fields that later states have, at any depth, since `auto` and hybrids hold the states of other models. */
function migratedState(state: unknown): unknown {
  if (Array.isArray(state)) return state.map(migratedState);
  if (typeof state !== 'object' || state === null || ArrayBuffer.isView(state)) return state;
  return {
    ...Object.fromEntries(Object.entries(state).map(([key, inner]) => [key, migratedState(inner)])),
    ...('inLogs' in state && 'likeness' in state && { errorSize: null, inRoots: false }),
    ...('reason' in state && 'parts' in state && 'ofVariance' in state && { since: null, effects: [] }),
  };
}

/** The target was known at its own date, a week ended on its date, and a vintage was public on its date. */
export const TIME_RULES_1: TimeRules = {
  defaultLag: ({ unit, step }) =>
    unit === 'millisecond' ? 0 : unit === 'day' ? `${step}d` : step === 1 ? '45d' : '90d',
  periodEnd: (time, frequency) => latestEnd(time, frequency, []),
  afterLag: (end, lag) => (lag === 0 ? end : addSpan(end, lag)),
  forecastTimes: ({ times, spacing }, input, { lagSource }) =>
    (spacing.unit === 'millisecond' || lagSource === 'given') && isSameFrequency(spacing, input)
      ? times.map((time) => latestEnd(time, spacing, []))
      : times,
  releaseDay: 0,
};

/** An input had a lag only if the user gave it one. */
export interface Version1Model extends Omit<SavedModel, 'inputs'> {
  inputs: (Omit<SavedModel['inputs'][number], keyof SourcedLag> & { lag?: Lag })[];
}

/** It had no bounds and no robust fits, damped no move, and read the chance of a rise before calibration. */
export const fromVersion1 = (saved: Version1Model): SavedModel => ({
  ...saved,
  version1: true,
  bounds: '..',
  inputs: saved.inputs.map((input) => ({
    ...input,
    lag: input.lag ?? TIME_RULES_1.defaultLag(input.spacing),
    lagSource: input.lag === undefined ? 'default' : 'given',
  })),
  models: saved.models.map((model) => ({
    ...model,
    members: model.members.map((member) => ({ ...member, state: migratedState(member.state) })),
  })),
});
