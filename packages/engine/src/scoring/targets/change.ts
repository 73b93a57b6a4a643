import { forwardChanges } from '../../series/outcomes.ts';
import { changeBetween, type Scale } from '../../series/scale.ts';
import { MEDIAN } from '../distribution/distribution.ts';
import { pinballs, squaredErrors } from '../distribution/loss-functions.ts';
import {
  endingAt,
  RISE_OR_NOT,
  SQUARED_ERROR,
  type ChangeUnits,
  type Cutoffs,
  type Target,
} from './target.ts';

const scaleAt = (row: number, logRows: number): Scale => (row < logRows ? 'log' : 'difference');

function expressed(
  changes: Float64Array,
  { values, start, logRows }: Cutoffs,
  { fromChange }: ChangeUnits,
): Float64Array {
  const outcomes = new Float64Array(changes.length);
  for (let i = 0; i < outcomes.length; i++)
    outcomes[i] = fromChange(changes[i], values[start + i], scaleAt(start + i, logRows));
  return outcomes;
}

/** A target that is the series' change in other units. */
export const changeTarget = (between: (from: number, to: number) => number, change: ChangeUnits): Target => ({
  between,
  change,
  outcomes: (cutoffs) => endingAt(cutoffs, between),
  interval: {
    quantiles: ({ quantiles }) => quantiles,
    outcomes: (cutoffs) =>
      endingAt(cutoffs, (from, to, cutoff) => changeBetween(from, to, scaleAt(cutoff, cutoffs.logRows))),
    express: (changes, cutoffs) => expressed(changes, cutoffs, change),
  },
  loss: SQUARED_ERROR,
  uncalibratedLosses({ quantiles }, levels, horizon) {
    const changes = forwardChanges(levels, horizon);
    return [squaredErrors(changes, quantiles[MEDIAN]), pinballs(changes, quantiles)];
  },
  selectionOutcome: forwardChanges,
  labels: { subject: 'level', naive: '"no change"', drift: 'the average trend', sides: RISE_OR_NOT },
});
