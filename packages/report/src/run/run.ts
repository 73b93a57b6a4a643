import type { Details, ForecastResult, Plan, HorizonPredictions, ModelPredictions } from '@tapecast/engine';
import { judgedModels, shownHorizons } from '@tapecast/words';
import { COLOURS, GREY, type Pen } from '../charts/pens.ts';

const MOST_HORIZONS = 4;

/** A backtest, and the parts of it that the charts show. */
export interface Run {
  plan: Plan;
  result: ForecastResult;
  /** The judged ones, or without any the baselines. */
  models: string[];
  /** As many of them as there are colours, each labelled by its model's name. */
  pens: Pen[];
  /** The shortest, the longest, and some between. */
  horizons: { label: string; predictions: HorizonPredictions }[];
}

const DRIFT: Pen = { label: 'drift', colour: GREY, shape: 'dashed' };

function evenlyPicked<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

export function runOf(plan: Plan, result: ForecastResult): Run {
  const judged = judgedModels(result);
  const models = judged.length > 0 ? judged : ['drift', 'naive'];
  const labels = shownHorizons(result);
  const horizons = result.predictions.tracks.flatMap((predictions) => {
    const label = labels.get(predictions.horizon);
    return label === undefined ? [] : { label, predictions };
  });
  return {
    plan,
    result,
    models,
    pens: models.slice(0, COLOURS.length).map((label, index) => ({ label, colour: COLOURS[index] })),
    horizons: evenlyPicked(horizons, MOST_HORIZONS),
  };
}

/** The horizons at which enough outcomes are known for a line. */
export const testedHorizons = ({ horizons }: Run): Run['horizons'] =>
  horizons.filter(({ predictions }) => predictions.y.length > 1);

/** The pens, and drift's as a yardstick. */
export const withDrift = (pens: Pen[]): Pen[] =>
  pens.some(({ label }) => label === DRIFT.label) ? pens : [...pens, DRIFT];

/** Every model that has scores has a forecast in every predictions. */
export const forecastOf = ({ forecasts }: HorizonPredictions, name: string): ModelPredictions =>
  forecasts.find(({ model }) => model === name) as ModelPredictions;

export const detailsFor = ({ result }: Run, name: string, predictions: HorizonPredictions): Details =>
  result.details.find(({ model, horizon }) => model === name && horizon === predictions.horizon) as Details;
