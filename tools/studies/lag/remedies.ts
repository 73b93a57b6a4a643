import { lstm, type Data } from 'tapecast';
import { outcomeOf, type Outcome } from '../outcome.ts';
import type { Runs } from '../runs.ts';
import type { Section } from '../study.ts';
import { errorRatio, fixed, judged, listed, percent, tally, VERDICTS } from '../wording.ts';
import { INDICATORS, SPLIT, type Training } from './design.ts';

const WITH_INDICATORS = { ...SPLIT, features: INDICATORS };

/** Early stopping may keep the weights from before the first epoch, which forecast a constant. */
function untrained(outcomes: Outcome[]): string[] {
  const names = outcomes.filter(({ lastFit }) => lastFit?.figures.bestEpoch === 0).map(({ model }) => model);
  return names.length > 0
    ? [`No epoch lowered the held-out loss of ${listed(names)}, so nothing that training found was kept.`]
    : [];
}

export async function returnTarget(runs: Runs, banks: Data, training: Training): Promise<Section> {
  const result = await runs.backtest('returns', banks, {
    ...WITH_INDICATORS,
    predict: 'return',
    models: [lstm({ ...training, learn: 'return' }), 'ridge'],
  });
  const outcomes = ['lstm', 'ridge'].map((model) => outcomeOf(result, model));
  return {
    title: 'First remedy: learn the return',
    findings: [tally(outcomes, 'models of the return of GS'), ...untrained(outcomes)],
    tables: [
      {
        title: 'With JPM, MS and the indicators',
        head: ['Model', 'R² over no change', 'Error', '80% range held', 'Range'],
        rows: outcomes.map((outcome) => [
          outcome.model,
          fixed(outcome.overall.r2, 4),
          judged(outcome),
          percent(outcome.overall.coverage80),
          outcome.interval ? VERDICTS[outcome.interval.verdict] : '–',
        ]),
      },
    ],
    runs: ['returns'],
  };
}

export async function direction(runs: Runs, banks: Data, training: Training): Promise<Section> {
  const result = await runs.backtest('direction', banks, {
    ...WITH_INDICATORS,
    predict: 'direction',
    models: [lstm({ ...training, learn: 'direction' }), 'trees', 'ridge'],
  });
  const outcomes = ['lstm', 'trees', 'ridge'].map((model) => outcomeOf(result, model));
  const best = Math.max(...outcomes.map(({ overall }) => overall.rocArea ?? 0));
  return {
    title: 'Second remedy: learn the direction',
    findings: [
      `The best ROC area is ${fixed(best, 3)}, where a coin gets 0.5. ${tally(outcomes, 'models')}`,
      ...untrained(outcomes),
    ],
    tables: [
      {
        title: 'Will GS rise tomorrow?',
        head: ['Model', 'ROC area', 'Right calls', 'Always "up"', 'Verdict'],
        rows: outcomes.map(({ model, overall, point }) => [
          model,
          fixed(overall.rocArea, 3),
          percent(overall.directionAccuracy),
          percent(overall.rises),
          VERDICTS[point.verdict],
        ]),
      },
    ],
    runs: ['direction'],
  };
}

export async function causalFeatures(runs: Runs, banks: Data, training: Training): Promise<Section> {
  const models = [lstm({ ...training, learn: 'return' })];
  const sets: { set: string; run: string; outcome: Outcome }[] = [];
  for (const set of ['fourier', 'hanning', 'haar', 'emd'] as const) {
    const run = `causal-${set}`;
    const result = await runs.backtest(run, banks, { ...SPLIT, features: [set], hindsight: true, models });
    sets.push({ set, run, outcome: outcomeOf(result, 'lstm') });
  }
  const [{ set, outcome }] = sets.toSorted(
    (a, b) => (b.outcome.apparentSkill ?? 0) - (a.outcome.apparentSkill ?? 0),
  );
  const causal = sets.map((one) => one.outcome);
  return {
    title: 'Third remedy: causal features',
    findings: [
      `Made from the whole series, ${set} seems to explain ${percent(outcome.apparentSkill)} of the variance of tomorrow's return. Made from the past alone, it explains ${percent(outcome.point.skill)}.`,
      tally(causal, 'causal runs'),
    ],
    tables: [
      {
        title: 'The error of an LSTM on the return of GS',
        head: ['Features', 'From the whole series', 'Causal'],
        rows: sets.map((one) => [one.set, errorRatio(one.outcome.apparentSkill), judged(one.outcome)]),
      },
    ],
    runs: sets.map(({ run }) => run),
  };
}
