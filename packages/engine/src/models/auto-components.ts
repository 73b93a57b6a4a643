import type { Table } from '../features/core/table.ts';
import { unlessRefused } from '../numeric/error.ts';
import type { QuantileDistribution } from '../scoring/distribution/distribution.ts';
import type { Model, Query, Rows, Training } from './core/model.ts';
import type { Aspect, Weights } from './ensemble/blend.ts';
import { shares } from './ensemble/weights.ts';
import { ar } from './ar.ts';
import { arima } from './arima.ts';
import { drift } from './drift.ts';
import { ets } from './ets.ts';
import { ewma } from './ewma.ts';
import { garch } from './garch.ts';
import { linearRisk } from './linear-risk.ts';
import { lstm } from './lstm.ts';
import { theta } from './theta.ts';
import type { Behaviour } from './core/behaviour.ts';

/** A model within `auto`, with its default options. Saved states name these, so those defaults must keep their meaning. */
function component(
  model: Model,
  [centre, range, variance]: number[],
): { model: Model; options: Record<string, unknown>; prior: Record<Aspect, number> } {
  return { model, options: model.options.parse({}), prior: { centre, range, variance } };
}

export const COMPONENTS = {
  'linear-risk': component(linearRisk, [0, 4, 4]),
  garch: component(garch, [0, 1, 1]),
  lstm: component(lstm, [2, 1, 1]),
  ets: component(ets, [1, 1, 0.1]),
  arima: component(arima, [1, 1, 0.1]),
  theta: component(theta, [1, 1, 0.1]),
  ar: component(ar, [2, 2, 1]),
  drift: component(drift, [0, 1, 1]),
  ewma: component(ewma, [1, 1, 1]),
};
export type ComponentName = keyof typeof COMPONENTS;

const OF_MARKETS: ComponentName[] = ['linear-risk', 'garch', 'lstm'];
export const CLASSICAL: ComponentName[] = ['ets', 'arima', 'theta'];

/** Saved models of format version 1 also have `short`. */
export type Reason = Behaviour | 'short';

/** The components that each kind of series gets, and why. */
export const REASONS: Record<Reason, { names: ComponentName[]; why: string }> = {
  short: { names: CLASSICAL, why: 'the history is short' },
  seasonal: { names: CLASSICAL, why: 'the series has a season' },
  slow: { names: ['ar', ...CLASSICAL], why: 'the series is slow' },
  steady: { names: [...OF_MARKETS, ...CLASSICAL], why: 'the series has a steady trend' },
  noisy: { names: ['ar', ...CLASSICAL], why: 'the series is noise about a level' },
  sticky: { names: ['drift', 'ewma'], why: 'the series seldom moves' },
  returning: { names: [...OF_MARKETS, 'ar', 'arima', 'ets'], why: 'the series returns to a level' },
  level: {
    names: [...OF_MARKETS, 'ar', 'arima', 'ets', 'ewma'],
    why: 'the series does not move as a price does',
  },
  market: { names: [...OF_MARKETS, 'ewma'], why: 'the series is taken for a market' },
};

/** With this many rows, `ewma` weighs as much as a fitted model. */
const EWMA_ROWS = 500;
/** A longer history needs no `ewma`. In a shorter one of a market alone, a network finds patterns that are not there. */
const LONG_HISTORY = 1250;
/** On fewer rows the autoregression overfits. */
const AR_ROWS = 150;

const ofInputs = ({ series, table }: Rows): Table =>
  table.filter(({ sources }) => sources.some((source) => source !== series.name));

/** Those of a reason's components that suit so many rows. */
export function componentsFor(reason: Reason, rows: Rows): ComponentName[] {
  const isLong = rows.levels.length >= LONG_HISTORY;
  const suits: Partial<Record<ComponentName, boolean>> = {
    ewma: !isLong || reason === 'sticky',
    lstm: isLong || reason !== 'market' || ofInputs(rows).length > 0,
    ar: rows.levels.length >= AR_ROWS,
  };
  return REASONS[reason].names.filter((name) => suits[name] ?? true);
}

/** The weights before any evidence. */
export function priorsOf(names: ComponentName[], reason: Reason, rows: number): Weights {
  const ewmaFactor = reason === 'sticky' ? 1 : (EWMA_ROWS / rows) ** 2;
  const of = (aspect: Aspect): number[] =>
    shares(names.map((name) => COMPONENTS[name].prior[aspect] * (name === 'ewma' ? ewmaFactor : 1)));
  return {
    centre: of('centre'),
    range: of('range'),
    variance: of('variance'),
    narrowing: names.map(() => 1),
  };
}

/** The network takes the whole table. The others make their own features of the target, and take only the inputs' columns. */
function rowsFor(name: ComponentName, rows: Rows): Rows {
  if (name === 'lstm') return rows;
  const { model, options } = COMPONENTS[name];
  return { ...rows, table: model.features?.(options) ? ofInputs(rows) : [] };
}

/** Undefined if the component has too few rows, or refuses them. */
export function componentState(name: ComponentName, rows: Rows, training: Training): unknown {
  const { model, options } = COMPONENTS[name];
  if (rows.levels.length < model.fewestRows(training.horizons[training.horizons.length - 1], options))
    return undefined;
  return unlessRefused(() => model.fit(rowsFor(name, rows), training, options));
}

export function componentDistributions(
  name: ComponentName,
  rows: Rows,
  query: Query,
  state: unknown,
): QuantileDistribution[] {
  const { model, options } = COMPONENTS[name];
  return model.predict(rowsFor(name, rows), query, state, options) as QuantileDistribution[];
}
