import * as z from 'zod';
import { varianceOf } from '../features/core/variance.ts';
import { diverged } from '../numeric/error.ts';
import { NO_OPTIONS } from '../numeric/options/parse.ts';
import { real } from '../numeric/schemas.ts';
import { joinedDistributions, type QuantileDistribution } from '../scoring/distribution/distribution.ts';
import { heldOutStart } from '../series/outcomes.ts';
import { regimeStarts } from '../series/regime.ts';
import { bridgedLevels } from '../series/scale.ts';
import {
  CLASSICAL,
  componentDistributions,
  COMPONENTS,
  componentsFor,
  componentState,
  priorsOf,
  REASONS,
  type ComponentName,
  type Reason,
} from './auto-components.ts';
import { anchorsOf } from './core/anchors.ts';
import { behaviourOf } from './core/behaviour.ts';
import {
  DEFAULT_FEATURES,
  isStateOf,
  modelOf,
  rowsFrom,
  rowsUpTo,
  type Query,
  type Rows,
  type Summary,
  type Training,
} from './core/model.ts';
import { blend, weightsSchema, type Aspect, type Weights } from './ensemble/blend.ts';
import { clipToMedian } from './ensemble/clip-to-median.ts';
import { skewTails } from './ensemble/skew-tails.ts';
import { weightsFrom } from './ensemble/weights.ts';

const FEWEST_ROWS = 10;

const stateSchema = z.object({
  reason: z.enum(Object.keys(REASONS) as Reason[]),
  /** Whether it is the variance that was asked for. */
  ofVariance: z.boolean(),
  parts: z
    .array(z.object({ name: z.enum(Object.keys(COMPONENTS) as ComponentName[]), state: z.unknown() }))
    .min(1),
  /** The time of the first row after a peg or band had ended, or −∞ if none had. Null for a series that cannot be pegged. */
  since: real.nullable(),
  /** By anchor. */
  weights: z.array(weightsSchema),
});
type State = z.output<typeof stateSchema>;

const regimesIn = ({ series, scale, levels }: Rows): Int32Array =>
  regimeStarts(scale === 'log' ? levels : bridgedLevels(series, 'log'));

/** Each component's forecasts of the held-out rows, from a fit on those before. The network has kept them out of its own. */
function heldOutDistributions(
  parts: State['parts'],
  rows: Rows,
  training: Training,
): (QuantileDistribution[] | undefined)[] {
  const { heldOutFrom, horizons } = training;
  const earlier = rowsUpTo(rows, heldOutFrom + 1);
  return parts.map(({ name, state }) => {
    const fitted = name === 'lstm' ? state : componentState(name, earlier, training);
    return fitted !== undefined
      ? componentDistributions(name, rows, { horizons, firstCutoff: heldOutFrom, volatility: false }, fitted)
      : undefined;
  });
}

function blendedOf(rows: Rows, query: Query, { reason, parts, weights }: State): QuantileDistribution[] {
  const anchors = anchorsOf(query.horizons);
  const all = parts.map(({ name, state }) => componentDistributions(name, rows, query, state));
  return query.horizons.map((horizon, index) => {
    const distributions = all.map((own) => own[index]);
    const classical = distributions.filter((_, i) => CLASSICAL.includes(parts[i].name));
    if (classical.length === CLASSICAL.length) clipToMedian(classical);
    const blended = blend(distributions, weights[anchors.findIndex((anchor) => anchor >= horizon)], horizon);
    if (reason === 'market')
      skewTails(blended, varianceOf(rows.series, rows.scale).longRun.subarray(query.firstCutoff), horizon);
    return blended;
  });
}

const FORMS: Partial<Record<ComponentName, string>> = {
  lstm: 'a small LSTM',
  ewma: 'a moving average of the variance',
  drift: 'the spread of past outcomes',
};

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
    form: `${REASONS[reason].why}. At the shortest horizon ${ofVariance ? `the variance is from ${sources('variance')}` : `the centre is from ${sources('centre')}, and the range from ${sources('range')}`}`,
    weights: Object.fromEntries(
      parts.map(({ name }, i) => [name, weights[ofVariance ? 'variance' : 'range'][i]]),
    ),
    parts: Object.fromEntries(parts.map(({ name }, i) => [name, summaries[i]?.form ?? FORMS[name] ?? name])),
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
    'Each fold fits the models that suit its training rows: for a market a linear model of the variance, GARCH and a small LSTM, or on a short history a moving average of the variance; for a slow, noisy or seasonal series ETS, ARIMA, Theta and an autoregression. They are weighted by their forecasts of the last fifth of those rows, from fits that had not seen it. The evidence counts for less on few outcomes. The blended range is widened with the horizon, and for a market its low side leans to long-run volatility.',
  options: NO_OPTIONS,
  state: stateSchema,
  matches: ({ parts, weights }, { horizons }) =>
    weights.length === anchorsOf(horizons).length &&
    weights.flatMap((own) => Object.values(own)).every(({ length }) => length === parts.length) &&
    parts.every(({ name, state }) =>
      isStateOf(COMPONENTS[name].model, state, { ...COMPONENTS[name], horizons }),
    ),
  features: () => DEFAULT_FEATURES,
  fewestRows: () => FEWEST_ROWS,

  fit(all, given): State {
    const mayBePegged = given.spacing.unit !== 'millisecond' && all.series.kind !== 'return';
    const first = mayBePegged ? regimesIn(all)[all.levels.length - 1] : 0;
    const rows = rowsFrom(all, first);
    const training = first === 0 ? given : { ...given, heldOutFrom: heldOutStart(rows.levels.length) };
    const since = first > 0 ? all.series.times[first] : mayBePegged ? -Infinity : null;
    const reason = rows.levels.length < FEWEST_ROWS ? 'market' : behaviourOf(rows, training.spacing);
    const names = componentsFor(reason, rows);
    const parts = names
      .map((name) => ({ name, state: componentState(name, rows, training) }))
      .filter(({ state }) => state !== undefined);
    // Far ahead the network may lack rows, and the other models of a market have no centre.
    if (reason === 'market' && !parts.some(({ name }) => COMPONENTS[name].prior.centre > 0))
      parts.push({ name: 'ewma', state: null });
    const priors = priorsOf(
      parts.map(({ name }) => name),
      reason,
      rows.levels.length,
    );
    if (!priors.centre.some((share) => share > 0))
      throw diverged(`None of ${names.join(', ')} could follow the series. Check the data for huge values.`);

    const anchors = anchorsOf(training.horizons);
    const heldOut = heldOutDistributions(parts, rows, { ...training, horizons: anchors });
    const levels = rows.levels.subarray(training.heldOutFrom);
    // A trend or mean reversion matters more further ahead, where outcomes are too few to show it again.
    const carriesOver = ['steady', 'returning', 'level'].includes(reason);
    const weights: Weights[] = [];
    for (const [index, horizon] of anchors.entries()) {
      const prior = (carriesOver && weights.at(-1)) || priors;
      const distributions = heldOut.flatMap((own) => own?.[index] ?? []);
      weights.push(
        distributions.length < parts.length ? prior : weightsFrom(prior, distributions, levels, horizon),
      );
    }
    return { reason, ofVariance: training.volatility, parts, weights, since };
  },

  predict(rows, query, state) {
    const { since } = state;
    if (since === null) return blendedOf(rows, query, state);
    // A regime that the fit has not seen gets no change and its own recent moves, until the next fit.
    const starts = regimesIn(rows);
    const { times } = rows.series;
    const runs = [...starts.keys()].filter(
      (row) => row === query.firstCutoff || (row > query.firstCutoff && starts[row] !== starts[row - 1]),
    );
    const pieces = runs.map((row, i) => {
      const first = starts[row];
      const own = rowsFrom(runs.length > 1 ? rowsUpTo(rows, runs.at(i + 1) ?? times.length) : rows, first);
      const isFitted = first > 0 ? times[first] === since : since <= times[0];
      const later = { ...query, firstCutoff: row - first };
      return isFitted ? blendedOf(own, later, state) : componentDistributions('ewma', own, later, null);
    });
    return query.horizons.map((_, index) => joinedDistributions(pieces.map((piece) => piece[index])));
  },
  summarise,
});
