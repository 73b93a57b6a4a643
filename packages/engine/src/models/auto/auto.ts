import * as z from 'zod';
import { TapecastError, unlessRefused } from '../../error.ts';
import { firstRows } from '../../features/table.ts';
import { varianceOf } from '../../features/variance.ts';
import { anchorsOf, type QuantileOutlook } from '../../heads/anchors.ts';
import { sliceSeries } from '../../series/series.ts';
import { USUAL_INPUTS, type Model, type Query, type Rows, type Training } from '../model.ts';
import { blend, type Weights } from './blend.ts';
import { CLASSICAL, PARTS, partsFor, type Aspect, type PartName, type Reason } from './parts.ts';
import { rein } from './rein.ts';
import { summaryOf } from './summary.ts';
import { temper } from './temper.ts';
import { shares, weigh } from './weigh.ts';

export interface State {
  reason: Reason;
  /** Whether it is the variance that was asked for. */
  ofVariance: boolean;
  parts: { name: PartName; state: unknown }[];
  /** By anchor. */
  weights: Weights[];
}

/** The network takes the whole table. The others make what they need of the target themselves, and take only the inputs' columns. */
function rowsFor(name: PartName, rows: Rows): Rows {
  if (name === 'lstm') return rows;
  const { model, options } = PARTS[name];
  const table = model.inputs?.(options) ? rows.table : [];
  return {
    ...rows,
    table: table.filter(({ sources }) => sources.some((source) => source !== rows.series.name)),
  };
}

function fitPart(name: PartName, rows: Rows, training: Training): unknown {
  const { model, options } = PARTS[name];
  const isEnough =
    rows.levels.length >= model.fewestRows(training.horizons[training.horizons.length - 1], options);
  return isEnough ? unlessRefused(() => model.fit(rowsFor(name, rows), training, options)) : undefined;
}

function predictPart(name: PartName, rows: Rows, query: Query, state: unknown): QuantileOutlook[] {
  const { model, options } = PARTS[name];
  return model.predict(rowsFor(name, rows), query, state, options) as QuantileOutlook[];
}

/** Each part's forecasts of the held-out rows, from a fit on those before. The network has kept them out of its own. */
function heldOutOutlooks(
  parts: State['parts'],
  rows: Rows,
  training: Training,
): (QuantileOutlook[] | undefined)[] {
  const { heldOutFrom, horizons } = training;
  const count = heldOutFrom + 1;
  const earlier = {
    ...rows,
    series: sliceSeries(rows.series, 0, count),
    levels: rows.levels.subarray(0, count),
    table: firstRows(rows.table, count),
  };
  return parts.map(({ name, state }) => {
    const blind = name === 'lstm' ? state : fitPart(name, earlier, training);
    return blind
      ? predictPart(name, rows, { horizons, firstCutoff: heldOutFrom, volatility: false }, blind)
      : undefined;
  });
}

/** Blends the models that suit the training rows, weighted by how they did on rows that they had not seen. */
export const auto: Model<Record<string, never>, State> = {
  options: z.strictObject({}),
  inputs: () => USUAL_INPUTS,
  members: () => 1,
  fewestRows: () => 10,

  fit(rows, training) {
    const { horizons, spacing, heldOutFrom } = training;
    const { reason, names } = partsFor(rows, spacing, horizons[horizons.length - 1]);
    const parts = names
      .map((name) => ({ name, state: fitPart(name, rows, training) }))
      .filter(({ state }) => state);
    const priorOf = (aspect: Aspect): number[] => shares(parts.map(({ name }) => PARTS[name].prior[aspect]));
    const priors = {
      centre: priorOf('centre'),
      range: priorOf('range'),
      variance: priorOf('variance'),
      narrowing: parts.map(() => 1),
    };
    if (!priors.centre.some((share) => share > 0))
      throw new TapecastError(
        'diverged',
        `None of ${names.join(', ')} could follow the series. Check the data for huge values.`,
      );
    const anchors = anchorsOf(horizons);
    const tried = heldOutOutlooks(parts, rows, { ...training, horizons: anchors });
    const levels = rows.levels.subarray(heldOutFrom);
    // A trend or a pull to a level tells more the further ahead, where outcomes are too few to show it again.
    const buildsUp = reason === 'steady' || reason === 'returning';
    const weights: Weights[] = [];
    for (const [index, horizon] of anchors.entries()) {
      const before = (buildsUp && weights.at(-1)) || priors;
      const outlooks = tried.flatMap((own) => own?.[index] ?? []);
      weights.push(outlooks.length < parts.length ? before : weigh(before, outlooks, levels, horizon));
    }
    return { reason, ofVariance: training.volatility, parts, weights };
  },

  predict(rows, query, { reason, parts, weights }) {
    const anchors = anchorsOf(query.horizons);
    const all = parts.map(({ name, state }) => predictPart(name, rows, query, state));
    return query.horizons.map((horizon, index) => {
      const outlooks = all.map((own) => own[index]);
      const classical = outlooks.filter((_, part) => CLASSICAL.includes(parts[part].name));
      if (classical.length === CLASSICAL.length) rein(classical);
      const blended = blend(outlooks, weights[anchors.findIndex((anchor) => anchor >= horizon)], horizon);
      if (reason === 'market')
        temper(blended, varianceOf(rows.series, rows.scale).longRun.subarray(query.firstCutoff), horizon);
      return blended;
    });
  },

  summarise: summaryOf,
};
