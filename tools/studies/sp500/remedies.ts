import { lstm, type BacktestResult, type Data, type SingleSeriesOptions } from 'tapecast';
import { outcomeOf, type Outcome } from '../outcome.ts';
import type { Runs } from '../runs.ts';
import type { Section } from '../study.ts';
import { errorRatio, judged, tally } from '../wording.ts';
import { ON_LEVEL, SPANS, SPLIT, type Design } from './design.ts';

export const VARIANTS = ['level', 'level-dropout', 'return-dropout'];
const DROPOUT = { dropout: 0.2, recurrentDropout: 0.2 };

/** Each LSTM looks back a month and serves all three horizons. */
export function variantOptions({ pipeline, training }: Design): SingleSeriesOptions {
  const shared = { ...training, units: 50, lookback: 21 };
  const variants = [ON_LEVEL, { ...ON_LEVEL, ...DROPOUT }, DROPOUT];
  return {
    ...pipeline,
    ...SPLIT,
    horizons: SPANS.map(({ span }) => span),
    models: variants.map((variant, index) => lstm({ ...shared, ...variant, name: VARIANTS[index] })),
  };
}

const atEachSpan = (result: BacktestResult, model: string): Outcome[] =>
  SPANS.map(({ rows }) => outcomeOf(result, model, rows));

export async function remedies(runs: Runs, data: Data, long: Data, design: Design): Promise<Section> {
  const options = { ...variantOptions(design), hindsight: true };
  const results = [
    await runs.backtest('dropout', data, options),
    await runs.backtest('history', long, options),
  ];
  const lines = results.flatMap((result) =>
    VARIANTS.map((model) => ({
      since: result.target.first.slice(0, 4),
      model,
      at: atEachSpan(result, model),
    })),
  );
  const monthly = (result: BacktestResult, model: string): string =>
    errorRatio(outcomeOf(result, model, 21).point.skill);
  const [short, extended] = results;
  const causal = lines.flatMap(({ at }) => at);
  return {
    title: 'Dropout, and history through 2008',
    findings: [
      `A month ahead, the LSTM on the level has an error of ${monthly(short, 'level')}. With dropout it has ${monthly(short, 'level-dropout')}, with history from ${extended.target.first.slice(0, 4)} ${monthly(extended, 'level')}, and with both ${monthly(extended, 'level-dropout')}. Learning the return as well makes it ${monthly(extended, 'return-dropout')}.`,
      tally(causal, 'pairs of a model and a horizon'),
    ],
    tables: [
      {
        title: 'Causal error from 2018 on; in brackets, with steps that see the test rows',
        head: ['History from', 'LSTM', ...SPANS.map(({ span }) => span)],
        rows: lines.map(({ since, model, at }) => [
          since,
          model,
          ...at.map((outcome) => `${judged(outcome)} (${errorRatio(outcome.apparentSkill)})`),
        ]),
      },
    ],
    runs: ['dropout', 'history'],
  };
}
