import type { Details, ForecastResult, Plan, Track, TrackForecast } from '@tapecast/engine';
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
  horizons: { label: string; track: Track }[];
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
  const horizons = result.predictions.tracks.flatMap((track) => {
    const label = labels.get(track.horizon);
    return label === undefined ? [] : { label, track };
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
  horizons.filter(({ track }) => track.y.length > 1);

/** The pens, and drift's as a yardstick. */
export const withDrift = (pens: Pen[]): Pen[] =>
  pens.some(({ label }) => label === DRIFT.label) ? pens : [...pens, DRIFT];

/** Every model that has scores has a forecast in every track. */
export const forecastOf = ({ forecasts }: Track, name: string): TrackForecast =>
  forecasts.find(({ model }) => model === name) as TrackForecast;

export const detailsFor = ({ result }: Run, name: string, track: Track): Details =>
  result.details.find(({ model, horizon }) => model === name && horizon === track.horizon) as Details;
