import { BASELINES, type Details, type Figures } from '@tapecast/engine';
import { count, percent, significant } from '@tapecast/words';
import { note, table } from '../page/blocks.ts';
import { html, type Content } from '../page/html.ts';
import { detailsFor, type Run } from './run.ts';

type Row = [label: string, valueOf: (details: Details) => number | null | undefined, format: (value: number) => string];

const plain = (value: number): string => significant(value, 4);
const share = (value: number): string => percent(value, 1);
const inPercent = (value: number): string => percent(value / 100, 2);
const chance = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));
const overall = (label: string, key: keyof Figures, format = plain): Row => [label, (details) => details.overall[key], format];

const ROWS: Row[] = [
  overall('Outcomes', 'outcomes', count),
  overall('MAE', 'mae'),
  overall('MSE', 'mse'),
  overall('RMSE', 'rmse'),
  overall('NRMSE', 'nrmse'),
  overall('NMSE', 'nmse'),
  overall('MAPE', 'mape', inPercent),
  overall('sMAPE', 'smape', inPercent),
  overall('MdAPE', 'mdape', inPercent),
  overall('MASE', 'mase'),
  overall('R', 'r'),
  overall('R of the changes', 'rChanges'),
  overall('Out-of-sample R²', 'r2'),
  overall('Direction called right', 'directionAccuracy', share),
  overall('Outcomes that rose', 'rises', share),
  overall('ROC area', 'rocArea'),
  overall('Pinball loss', 'pinball'),
  overall('QLIKE', 'qlike'),
  overall('80% range held', 'coverage80', share),
  overall('95% range held', 'coverage95', share),
  ['Gain over naive in training', ({ training }) => training?.trainingSkill, share],
  ['Gain over naive in the test', ({ training }) => training?.testSkill, share],
  ['Clark-West p', ({ tests }) => tests?.clarkWest, chance],
  ['Pesaran-Timmermann p', ({ tests }) => tests?.pesaranTimmermann, chance],
  ['Confidence set p, level', ({ tests }) => tests?.confidenceSet.point?.p, chance],
  ['Confidence set p, range', ({ tests }) => tests?.confidenceSet.interval?.p, chance],
];

function ofModel(run: Run, model: string): Content {
  const columns = run.horizons.map(({ track }) => detailsFor(run, model, track));
  const rows = ROWS.flatMap(([label, valueOf, format]) => {
    const values = columns.map((details) => valueOf(details) ?? null);
    return values.every((value) => value === null) ? [] : [[label, ...values.map((value) => (value === null ? '–' : format(value)))]];
  });
  return html`<details><summary>All the scores of ${model}</summary>${table([['', ...run.horizons.map(({ label }) => label)], ...rows])}</details>`;
}

export const scoreTables = (run: Run): Content => [
  note('For specialists; none of these sets a verdict. On prices, R, NRMSE and NMSE flatter every forecast, naive too.'),
  [...new Set([...run.pens.map(({ label }) => label), ...BASELINES])].map((model) => ofModel(run, model)),
];
