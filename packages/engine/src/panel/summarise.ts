import type { Failure } from '../backtest/plan.ts';
import { BASELINES } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import type { Score } from '../scoring/score.ts';
import { SIGNIFICANCE, type Judgement, type Verdict } from '../scoring/verdicts.ts';
import { median } from '../statistics/median.ts';
import type { PanelPart, PanelResult, Standing, Tally } from './result.ts';
import { horizonIn, horizonKey } from './verdicts.ts';

function tallyOf(all: Judgement[]): Tally {
  const count = (wanted: Verdict): number => all.filter(({ verdict }) => verdict === wanted).length;
  const skills = Float64Array.from(all.flatMap(({ skill }) => skill ?? []));
  return {
    better: count('better'),
    same: count('same'),
    worse: count('worse'),
    'too-few': count('too-few'),
    betterAlone: all.filter(({ p, unadjusted }) => (unadjusted?.better ?? p ?? 1) < SIGNIFICANCE).length,
    skill: skills.length > 0 ? median(skills) : null,
  };
}

/** A skill that is too uncertain for a verdict ranks after all that have one. */
const byPointSkill = ({ point: a }: Score, { point: b }: Score): number =>
  Number(a.verdict === 'too-few') - Number(b.verdict === 'too-few') ||
  (b.skill ?? -Infinity) - (a.skill ?? -Infinity) ||
  0;

function standingsOf(parts: PanelPart[]): Standing[] {
  const groups = new Map<string, Pick<Standing, 'model' | 'horizon'> & { scores: Score[] }>();
  for (const part of parts) {
    for (const score of part.scores.filter(({ model }) => !BASELINES.includes(model))) {
      const horizon = horizonIn(part, score.horizon);
      const key = `${score.model} ${horizonKey(horizon)}`;
      if (!groups.get(key)?.scores.push(score))
        groups.set(key, { model: score.model, horizon, scores: [score] });
    }
  }
  const models = [...new Set(Array.from(groups.values(), ({ model }) => model))];
  return [...groups.values()]
    .sort((a, b) => models.indexOf(a.model) - models.indexOf(b.model) || a.horizon.rows - b.horizon.rows)
    .map(({ model, horizon, scores }) => {
      const intervals = scores.flatMap(({ interval }) => interval ?? []);
      return {
        model,
        horizon,
        point: tallyOf(scores.map(({ point }) => point)),
        interval: intervals.length > 0 ? tallyOf(intervals) : null,
        ranking: scores.sort(byPointSkill).map(({ series }) => series),
      };
    });
}

/** `outcomes` are each series' part, or why it has none. It throws only if every model failed on every series. */
export function summarisePanel(outcomes: (PanelPart | Failure[])[], pooled: string[] = []): PanelResult {
  const parts = outcomes.filter((outcome): outcome is PanelPart => !Array.isArray(outcome));
  const failed = outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : outcome.failed));
  const standings = standingsOf(parts);
  if (standings.length === 0 && failed.length > 0) throw new TapecastError(failed[0].code, failed[0].message);
  const findings = parts.flatMap((part) => part.findings);
  return {
    predict: parts[0].predict,
    series: parts.map(({ target, horizons, from, folds, inputs, verdictDate }) => ({
      ...target,
      horizons,
      from,
      folds,
      inputs,
      verdictDate,
    })),
    pooled,
    standings,
    forecasts: parts.flatMap(({ forecasts }) => forecasts),
    scores: parts.flatMap(({ scores }) => scores),
    details: parts.flatMap(({ details }) => details),
    comparisons: parts.flatMap(({ comparisons }) => comparisons),
    hindsight: parts.flatMap(({ hindsight }) => hindsight),
    importance: parts.flatMap(({ importance }) => importance),
    failed,
    notes: [...new Set(parts.flatMap(({ notes }) => notes))],
    findings: [...new Map(findings.map((finding) => [finding.message, finding])).values()],
  };
}
