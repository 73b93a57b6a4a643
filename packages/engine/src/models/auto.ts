import * as z from 'zod';
import { varianceOf } from '../features/core/variance.ts';
import { diverged, unlessRefused } from '../numeric/error.ts';
import { NO_OPTIONS } from '../numeric/options/parse.ts';
import type { QuantileDistribution } from '../scoring/distribution/distribution.ts';
import { rowChanges } from '../series/scale.ts';
import { adf } from '../stats/diagnostics/adf.ts';
import { seasonalPeriod } from '../stats/diagnostics/period.ts';
import { arima } from './arima.ts';
import { anchorsOf } from './core/anchors.ts';
import {
  isStateOf,
  modelOf,
  rowsUpTo,
  DEFAULT_FEATURES,
  type Model,
  type Query,
  type Rows,
  type Summary,
  type Training,
} from './core/model.ts';
import { CLEAR_TREND, trendEvidence } from './core/unconditional.ts';
import { blend, weightsSchema, type Aspect, type Weights } from './ensemble/blend.ts';
import { clipToMedian } from './ensemble/clip-to-median.ts';
import { skewTails } from './ensemble/skew-tails.ts';
import { shares, weightsFrom } from './ensemble/weights.ts';
import { ets } from './ets.ts';
import { garch } from './garch.ts';
import { linearRisk } from './linear-risk.ts';
import { lstm } from './lstm.ts';
import { theta } from './theta.ts';

/** A model within `auto`, with its default options. Saved states name these, so those defaults must keep their meaning. */
function component(
  model: Model,
  [centre, range, variance]: number[],
): { model: Model; options: Record<string, unknown>; prior: Record<Aspect, number> } {
  return { model, options: model.options.parse({}), prior: { centre, range, variance } };
}

const COMPONENTS = {
  'linear-risk': component(linearRisk, [0, 4, 4]),
  garch: component(garch, [0, 1, 1]),
  lstm: component(lstm, [2, 1, 1]),
  ets: component(ets, [1, 1, 0.1]),
  arima: component(arima, [1, 1, 0.1]),
  theta: component(theta, [1, 1, 0.1]),
};
type Name = keyof typeof COMPONENTS;

const OF_MARKETS: Name[] = ['linear-risk', 'garch', 'lstm'];
const CLASSICAL: Name[] = ['ets', 'arima', 'theta'];

/** The components that each kind of series gets, and why. */
const KINDS = {
  short: { names: CLASSICAL, why: 'the history is short' },
  seasonal: { names: CLASSICAL, why: 'the series has a season' },
  slow: { names: [...OF_MARKETS, ...CLASSICAL], why: 'the series is slow but long' },
  steady: { names: [...OF_MARKETS, ...CLASSICAL], why: 'the series has a steady trend' },
  returning: { names: [...OF_MARKETS, 'arima' as const], why: 'the series returns to a level' },
  market: { names: OF_MARKETS, why: 'the series is taken for a market' },
};
type Kind = keyof typeof KINDS;

const stateSchema = z.object({
  reason: z.enum(Object.keys(KINDS) as Kind[]),
  /** Whether it is the variance that was asked for. */
  ofVariance: z.boolean(),
  parts: z.array(z.object({ name: z.enum(Object.keys(COMPONENTS) as Name[]), state: z.unknown() })).min(1),
  /** By anchor. */
  weights: z.array(weightsSchema),
});
type State = z.output<typeof stateSchema>;

/** An ADF p-value. Prices hardly ever reject a unit root as firmly as this. */
const CLEARLY_STATIONARY = 1e-3;

function kindOf({ series, levels }: Rows, { spacing, horizons }: Training): Kind {
  if (seasonalPeriod(series, levels, spacing) > 1) return 'seasonal';
  const { model, options } = COMPONENTS.lstm;
  if (levels.length < model.fewestRows(horizons[horizons.length - 1], options)) return 'short';
  if (spacing.rowsPerYear < 50) return 'slow';
  if (trendEvidence(rowChanges(levels), 1) > (2 * CLEAR_TREND) ** 2) return 'steady';
  return (unlessRefused(() => adf(levels, { lags: 5 }).p) ?? 1) < CLEARLY_STATIONARY ? 'returning' : 'market';
}

/** The network takes the whole table. The others make their own features of the target, and take only the inputs' columns. */
function rowsFor(name: Name, rows: Rows): Rows {
  if (name === 'lstm') return rows;
  const { model, options } = COMPONENTS[name];
  const table = model.features?.(options) ? rows.table : [];
  return {
    ...rows,
    table: table.filter(({ sources }) => sources.some((source) => source !== rows.series.name)),
  };
}

/** Undefined if the component has too few rows, or refuses them. */
function stateOf(name: Name, rows: Rows, training: Training): unknown {
  const { model, options } = COMPONENTS[name];
  if (rows.levels.length < model.fewestRows(training.horizons[training.horizons.length - 1], options))
    return undefined;
  return unlessRefused(() => model.fit(rowsFor(name, rows), training, options));
}

function distributionsOf(name: Name, rows: Rows, query: Query, state: unknown): QuantileDistribution[] {
  const { model, options } = COMPONENTS[name];
  return model.predict(rowsFor(name, rows), query, state, options) as QuantileDistribution[];
}

/** Each component's forecasts of the held-out rows, from a fit on those before. The network has kept them out of its own. */
function heldOutDistributions(
  parts: State['parts'],
  rows: Rows,
  training: Training,
): (QuantileDistribution[] | undefined)[] {
  const { heldOutFrom, horizons } = training;
  const earlier = rowsUpTo(rows, heldOutFrom + 1);
  return parts.map(({ name, state }) => {
    const fitted = name === 'lstm' ? state : stateOf(name, earlier, training);
    return fitted
      ? distributionsOf(name, rows, { horizons, firstCutoff: heldOutFrom, volatility: false }, fitted)
      : undefined;
  });
}

/** What it chose at the shortest horizon, with the network's training if there is one. */
function summarise({ reason, ofVariance, parts, weights: [weights] }: State): Summary {
  const summaries = parts.map(({ name, state }) => COMPONENTS[name].model.summarise?.(state));
  const sources = (aspect: Aspect): string =>
    parts
      .map(({ name }, i) => ({ name, percent: Math.round(100 * weights[aspect][i]) }))
      .filter(({ percent }) => percent > 0)
      .sort((a, b) => b.percent - a.percent)
      .map(({ name, percent }) => (percent < 100 ? `${name} ${percent}%` : name))
      .join(', ');
  const network = summaries[parts.findIndex(({ name }) => name === 'lstm')];
  return {
    form: `${KINDS[reason].why}. At the shortest horizon ${ofVariance ? `the variance is from ${sources('variance')}` : `the centre is from ${sources('centre')}, and the range from ${sources('range')}`}`,
    weights: Object.fromEntries(
      parts.map(({ name }, i) => [name, weights[ofVariance ? 'variance' : 'range'][i]]),
    ),
    parts: Object.fromEntries(parts.map(({ name }, i) => [name, summaries[i]?.form ?? 'a small LSTM'])),
    figures: network?.figures ?? {},
    curves: network?.curves ?? {},
  };
}

/** A combination of the models that suit the training rows, weighted by their losses on held-out rows. */
export const auto = modelOf({
  name: 'auto',
  formula:
    "centre, range and variance = Σ weight(k) · that of part k\nweight(k) ∝ prior(k) · exp(−t² / 8), with t from its losses beside the best part's",
  estimation:
    'Each fold fits the models that suit its training rows: for a market a linear model of the variance, GARCH and a small LSTM; for a short or seasonal series ETS, ARIMA and Theta. They are weighted by their forecasts of the last fifth of those rows, from fits that had not seen it. The evidence counts for less on few outcomes. The blended range is widened with the horizon, and for a market its low side leans to long-run volatility.',
  options: NO_OPTIONS,
  state: stateSchema,
  matches: ({ parts, weights }, { horizons }) =>
    weights.length === anchorsOf(horizons).length &&
    weights.flatMap((own) => Object.values(own)).every(({ length }) => length === parts.length) &&
    parts.every(({ name, state }) =>
      isStateOf(COMPONENTS[name].model, state, { ...COMPONENTS[name], horizons }),
    ),
  features: () => DEFAULT_FEATURES,
  fewestRows: () => 10,

  fit(rows, training): State {
    const reason = kindOf(rows, training);
    const { names } = KINDS[reason];
    const parts = names
      .map((name) => ({ name, state: stateOf(name, rows, training) }))
      .filter(({ state }) => state);
    const priorOf = (aspect: Aspect): number[] =>
      shares(parts.map(({ name }) => COMPONENTS[name].prior[aspect]));
    const priors = {
      centre: priorOf('centre'),
      range: priorOf('range'),
      variance: priorOf('variance'),
      narrowing: parts.map(() => 1),
    };
    if (!priors.centre.some((share) => share > 0))
      throw diverged(`None of ${names.join(', ')} could follow the series. Check the data for huge values.`);

    const anchors = anchorsOf(training.horizons);
    const heldOut = heldOutDistributions(parts, rows, { ...training, horizons: anchors });
    const levels = rows.levels.subarray(training.heldOutFrom);
    // A trend or mean reversion matters more further ahead, where outcomes are too few to show it again.
    const carriesOver = reason === 'steady' || reason === 'returning';
    const weights: Weights[] = [];
    for (const [index, horizon] of anchors.entries()) {
      const prior = (carriesOver && weights.at(-1)) || priors;
      const distributions = heldOut.flatMap((own) => own?.[index] ?? []);
      weights.push(
        distributions.length < parts.length ? prior : weightsFrom(prior, distributions, levels, horizon),
      );
    }
    return { reason, ofVariance: training.volatility, parts, weights };
  },

  predict(rows, query, { reason, parts, weights }) {
    const anchors = anchorsOf(query.horizons);
    const all = parts.map(({ name, state }) => distributionsOf(name, rows, query, state));
    return query.horizons.map((horizon, index) => {
      const distributions = all.map((own) => own[index]);
      const classical = distributions.filter((_, i) => CLASSICAL.includes(parts[i].name));
      if (classical.length === CLASSICAL.length) clipToMedian(classical);
      const blended = blend(
        distributions,
        weights[anchors.findIndex((anchor) => anchor >= horizon)],
        horizon,
      );
      if (reason === 'market')
        skewTails(blended, varianceOf(rows.series, rows.scale).longRun.subarray(query.firstCutoff), horizon);
      return blended;
    });
  },
  summarise,
});
