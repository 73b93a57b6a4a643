import { select, type Data } from 'tapecast';
import type { Runs } from '../runs.ts';
import type { Section } from '../study.ts';
import { count, listed } from '../wording.ts';
import type { Design } from './design.ts';

export async function funnel(runs: Runs, data: Data, { pipeline }: Design): Promise<Section> {
  const { stages, features, rows } = await runs.keep('funnel', (out) =>
    select(data, { ...pipeline, horizons: ['1m'], asOf: '2017-12-31', out }),
  );
  const first = features.slice(0, 3).map(({ name }) => name);
  return {
    title: 'The bank and the funnel',
    findings: [
      `The filled, deseasoned and detrended series give ${count(stages[0].columns)} columns on ${count(rows)} rows before 2018. For a month ahead the funnel keeps ${count(features.length)}, led by ${listed(first)}. Each backtest below selects anew.`,
    ],
    tables: [
      {
        title: 'Columns after each step',
        head: stages.map(({ name }) => name),
        rows: [stages.map(({ columns }) => count(columns))],
      },
    ],
    runs: ['funnel'],
  };
}
