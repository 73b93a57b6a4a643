import { lstm, type BacktestResult, type Data, type SingleSeriesOptions } from 'tapecast';
import { outcomeOf, priceR2, type Outcome } from '../outcome.ts';
import type { Runs } from '../runs.ts';
import type { Chart, Line, Section } from '../study.ts';
import { errorRatio, fixed, judged, VERDICTS } from '../wording.ts';
import { INDICATORS, SPLIT, type Training } from './design.ts';

const CLOSE_UP_ROWS = 40;

/** The root mean squared distance of the forecasts from the prices at their cutoffs. */
const distanceFromLast = ({ values, predictions: { y, atCutoff } }: Outcome): number =>
  Math.sqrt(y.reduce((sum, _, i) => sum + (values[i] - atCutoff[i]) ** 2, 0) / y.length);

function lagChart(result: BacktestResult): Chart {
  const { predictions, values } = outcomeOf(result, 'lstm');
  const lastRows = (rows: number, daysBack: number): Line[] => {
    const dates = [...result.predictions.times].map((time) => new Date(time));
    const cutoffs = [...predictions.y.keys()].slice(-rows);
    return [
      { label: 'Actual', points: cutoffs.map((i) => [dates[i + 1], predictions.y[i]]) },
      { label: 'LSTM', points: cutoffs.map((i) => [dates[i + 1 - daysBack], values[i]]) },
    ];
  };
  return {
    title: `${result.target.name} and its forecast`,
    panels: [
      { caption: 'The whole test', lines: lastRows(predictions.y.length, 0) },
      { caption: `Its last ${CLOSE_UP_ROWS} days`, lines: lastRows(CLOSE_UP_ROWS, 0) },
      { caption: 'With the forecast moved back a day', lines: lastRows(CLOSE_UP_ROWS, 1) },
    ],
  };
}

export async function copying(runs: Runs, ge: Data, banks: Data, training: Training): Promise<Section> {
  const models = [lstm({ ...training, learn: 'level', scaler: 'min-max', skip: false })];
  const cases: [label: string, run: string, data: Data, options: SingleSeriesOptions][] = [
    ['GE', 'prices-ge', ge, {}],
    ['GS', 'prices-gs', banks, { exclude: ['JPM', 'MS'] }],
    ['GS with JPM, MS and indicators', 'prices-gs-indicators', banks, { features: INDICATORS }],
  ];
  const results: BacktestResult[] = [];
  for (const [, run, data, options] of cases)
    results.push(await runs.backtest(run, data, { ...SPLIT, ...options, models }));

  const [network, naive] = ['lstm', 'naive'].map((model) => outcomeOf(results[0], model));
  return {
    title: 'An LSTM on min-max prices',
    findings: [
      `On GE the LSTM reaches an R² of ${fixed(priceR2(network), 4)}; the study reports 0.97. Repeating the last price reaches ${fixed(priceR2(naive), 4)}.`,
      `Its forecasts lie ${fixed(distanceFromLast(network), 2)} dollars from the last price and ${fixed(network.overall.rmse, 2)} from the price that they are for${network.lagging ? ', so it copies yesterday' : ''}. Its error is ${errorRatio(network.point.skill)} the baseline's: ${VERDICTS[network.point.verdict]}.`,
    ],
    tables: [
      {
        title: 'The forecasts as prices, their root mean squared distances, and their verdict',
        head: [
          'Data',
          'R² of prices',
          'For no change',
          '$ from the last price',
          '$ from the outcome',
          'Error',
        ],
        rows: results.map((result, index) => {
          const outcome = outcomeOf(result, 'lstm');
          return [
            cases[index][0],
            fixed(priceR2(outcome), 4),
            fixed(priceR2(outcomeOf(result, 'naive')), 4),
            fixed(distanceFromLast(outcome), 2),
            fixed(outcome.overall.rmse, 2),
            judged(outcome),
          ];
        }),
      },
    ],
    charts: results.slice(0, 2).map(lagChart),
    runs: cases.map(([, run]) => run),
  };
}
