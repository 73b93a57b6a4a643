import type { Verdict } from 'tapecast';
import type { Outcome } from './outcome.ts';

type Figure = number | null | undefined;

export const fixed = (value: Figure, digits: number): string => value?.toFixed(digits) ?? '–';

export const percent = (share: Figure): string =>
  typeof share === 'number' ? `${fixed(100 * share, 0)}%` : '–';

export const count = (value: number): string => value.toLocaleString('en');

export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** A skill in squared error as the ratio of the errors themselves, which stays readable when a model is far off. */
export function errorRatio(skill: Figure): string {
  if (typeof skill !== 'number') return '–';
  const ratio = Math.sqrt(1 - skill);
  return `${fixed(ratio, ratio < 2 ? 3 : 1)}×`;
}

export const RATIO =
  'Error is the root mean squared error of the log return, over that of the better baseline.';

export const VERDICTS: Record<Verdict, string> = {
  better: 'better',
  same: 'no better',
  worse: 'worse',
  'too-few': 'too few to tell',
};

export const judged = ({ point }: Outcome): string =>
  `${errorRatio(point.skill)}, ${VERDICTS[point.verdict]}`;

export function tally(outcomes: Outcome[], noun: string): string {
  const given = (verdict: Verdict): number =>
    outcomes.filter(({ point }) => point.verdict === verdict).length;
  const untold = given('too-few') > 0 ? `; ${given('too-few')} have too few outcomes to tell` : '';
  return `Of ${outcomes.length} ${noun}, ${given('better') || 'none'} beat the baselines and ${given('worse') || 'none'} lost to the naive one${untold}.`;
}
