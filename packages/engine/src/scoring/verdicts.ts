import { finite } from '../statistics/finite.ts';
import { finiteOrNull } from '../statistics/finite-or-null.ts';
import { mean } from '../statistics/mean.ts';
import { dieboldMariano } from './diebold-mariano.ts';
import { holm } from './holm.ts';

export type Verdict = 'better' | 'same' | 'worse' | 'too-few';

export interface Judgement {
  /** The mean loss; null with no outcomes. */
  loss: number | null;
  /** 1 − loss / the best benchmark's loss; null where that is not defined. */
  skill: number | null;
  /** For "better than every benchmark", adjusted for the number of models; null with too few outcomes. */
  p: number | null;
  verdict: Verdict;
}

/** A model's losses by cutoff, beside those that it must beat. It is `worse` if it loses to the first of them. */
export interface Contest {
  losses: Float64Array;
  benchmarks: Float64Array[];
  /** How many outcomes overlap, where that is not the horizon. */
  overlap?: number;
}

const SIGNIFICANCE = 0.05;
/** Outcomes that do not overlap. */
const FEWEST_OUTCOMES = 20;

export const areTooFew = (outcomes: number, horizon: number): boolean =>
  Math.ceil(outcomes / horizon) < FEWEST_OUTCOMES;

/** Judges the contests of one horizon together, so that trying more models does not buy a verdict. */
export function judge(contests: Contest[], horizon: number): Judgement[] {
  const better = holm(
    contests.map(({ losses, benchmarks, overlap = horizon }) =>
      Math.max(...benchmarks.map((rivals) => dieboldMariano(losses, rivals, overlap))),
    ),
  );
  const worse = holm(
    contests.map(({ losses, benchmarks, overlap = horizon }) =>
      dieboldMariano(benchmarks[0], losses, overlap),
    ),
  );
  return contests.map(({ losses, benchmarks, overlap = horizon }, i) => {
    const known = finite(losses);
    const loss = mean(known);
    const best = Math.min(...benchmarks.map((rivals) => mean(finite(rivals))));
    const scores = { loss: finiteOrNull(loss), skill: loss === best ? 0 : finiteOrNull(1 - loss / best) };
    if (areTooFew(known.length, overlap)) return { ...scores, p: null, verdict: 'too-few' };
    const verdict = better[i] < SIGNIFICANCE ? 'better' : worse[i] < SIGNIFICANCE ? 'worse' : 'same';
    return { ...scores, p: better[i], verdict };
  });
}
