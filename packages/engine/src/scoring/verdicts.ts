import { finiteView } from '../statistics/finite.ts';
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
  /** For "better than every benchmark", adjusted for the number of models and series; null with too few outcomes. */
  p: number | null;
  verdict: Verdict;
  /** The p-values for `better` and for `worse` if this had been the only try. A model saved before 0.3 has none. */
  unadjusted?: { better: number; worse: number };
}

/** A model's losses by cutoff, beside those that it must beat. It is `worse` if it loses to the first of them. */
export interface Contest {
  losses: Float64Array;
  benchmarks: Float64Array[];
  /** How many outcomes overlap, where that is not the horizon. */
  overlap?: number;
}

export const SIGNIFICANCE = 0.05;
/** Outcomes that do not overlap. */
const FEWEST_OUTCOMES = 20;

export const areTooFew = (outcomes: number, horizon: number): boolean =>
  Math.ceil(outcomes / horizon) < FEWEST_OUTCOMES;

function judgeAlone({ losses, benchmarks, overlap }: Required<Contest>): Judgement {
  const known = finiteView(losses);
  const loss = mean(known);
  const best = Math.min(...benchmarks.map((rivals) => mean(finiteView(rivals))));
  const scores = { loss: finiteOrNull(loss), skill: loss === best ? 0 : finiteOrNull(1 - loss / best) };
  if (areTooFew(known.length, overlap)) return { ...scores, p: null, verdict: 'too-few' };
  const better = Math.max(...benchmarks.map((rivals) => dieboldMariano(losses, rivals, overlap)));
  const worse = dieboldMariano(benchmarks[0], losses, overlap);
  return { ...scores, p: better, verdict: 'same', unadjusted: { better, worse } };
}

/** Gives the verdicts of one family of tries, so that trying more does not buy one. */
export function adjusted<Judged extends Judgement>(family: Judged[]): Judged[] {
  const tested = family.flatMap(({ unadjusted }) => unadjusted ?? []);
  const [better, worse] = [holm(tested.map((p) => p.better)), holm(tested.map((p) => p.worse))];
  let next = 0;
  return family.map((judged) => {
    if (!judged.unadjusted) return judged;
    const i = next++;
    const verdict = better[i] < SIGNIFICANCE ? 'better' : worse[i] < SIGNIFICANCE ? 'worse' : 'same';
    return { ...judged, p: better[i], verdict };
  });
}

/** Judges the contests of one horizon together. */
export const judge = (contests: Contest[], horizon: number): Judgement[] =>
  adjusted(contests.map((contest) => judgeAlone({ ...contest, overlap: contest.overlap ?? horizon })));
