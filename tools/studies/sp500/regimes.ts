import { pointLosses, regimesOf, type BacktestResult, type Data, type HorizonPredictions } from 'tapecast';
import { outcomeOf } from '../outcome.ts';
import type { Runs } from '../runs.ts';
import type { Section } from '../study.ts';
import { count, errorRatio, percent, tally } from '../wording.ts';
import { SPANS, type Design } from './design.ts';
import { variantOptions, VARIANTS } from './remedies.ts';

/** The test from 2018 holds no bear market but the crash, so this one starts before that of 2008. */
const FROM = '2007-01-01';

/** The cutoffs of each regime. The product's own scores count all crashes as one; here each year's stands apart. */
function periodsOf({ predictions: { times, tracks } }: BacktestResult): Map<string, number[]> {
  const periods = new Map<string, number[]>();
  regimesOf(tracks[0].atCutoff, times)?.forEach((regime, cutoff) => {
    const period = regime === 'crash' ? `crash of ${new Date(times[cutoff]).getUTCFullYear()}` : regime;
    const cutoffs = periods.get(period) ?? [];
    cutoffs.push(cutoff);
    periods.set(period, cutoffs);
  });
  return periods;
}

/** From cutoffs whose outcome is known: each model's error over that of no change, and the share of outcomes within its 80% range. */
function scoresIn(
  predictions: HorizonPredictions,
  known: number[],
): Record<string, { error: string; held: string }> {
  const totals = new Map(
    predictions.forecasts.map((forecast) => {
      const losses = pointLosses(predictions, forecast);
      return [forecast.model, known.reduce((sum, cutoff) => sum + losses[cutoff], 0)];
    }),
  );
  return Object.fromEntries(
    predictions.forecasts.map(({ model, quantiles }) => {
      const [, low, , high] = quantiles ?? [];
      const held = known.filter(
        (cutoff) => low[cutoff] <= predictions.y[cutoff] && predictions.y[cutoff] <= high[cutoff],
      );
      const skill = 1 - (totals.get(model) ?? NaN) / (totals.get('naive') ?? NaN);
      return [model, { error: errorRatio(skill), held: percent(held.length / known.length) }];
    }),
  );
}

export async function regimes(runs: Runs, long: Data, design: Design): Promise<Section> {
  const options = { ...variantOptions(design), from: FROM, refit: design.refit };
  const result = await runs.backtest('regimes', long, options);
  const periods = [...periodsOf(result)];
  const lines = SPANS.flatMap(({ span, rows }) => {
    const { predictions } = outcomeOf(result, 'naive', rows);
    return periods.flatMap(([period, cutoffs]) => {
      const known = cutoffs.filter((cutoff) => cutoff < predictions.y.length);
      return known.length > 0
        ? [{ span, period, days: known.length, scores: scoresIn(predictions, known) }]
        : [];
    });
  });
  const outcomes = VARIANTS.flatMap((model) => SPANS.map(({ rows }) => outcomeOf(result, model, rows)));
  const heldByPeriod = lines
    .filter(({ span }) => span === '1m')
    .map(({ period, scores }) => `${scores['return-dropout'].held} (${period})`);
  return {
    title: 'Bear markets and the 2020 crash',
    findings: [
      `This test starts on ${result.from}, and has ${result.folds} ${result.folds === 1 ? 'fit' : 'fits'} of each model. ${tally(outcomes, 'pairs of a model and a horizon')}`,
      `A month ahead, the 80% range of the LSTM on returns held ${heldByPeriod.join(', ')}.`,
      'Regimes are named with hindsight, and a crash has few days. A forecast that is always too low looks good in one.',
    ],
    tables: [
      {
        title: 'Error over that of no change, and how often the 80% range held',
        head: ['Ahead', 'Cutoffs in', 'Days', ...VARIANTS],
        rows: lines.map(({ span, period, days, scores }) => [
          span,
          period,
          count(days),
          ...VARIANTS.map((model) => `${scores[model].error}, ${scores[model].held}`),
        ]),
      },
    ],
    runs: ['regimes'],
  };
}
