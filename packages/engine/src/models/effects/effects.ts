import * as z from 'zod';
import type { Table } from '../../features/core/table.ts';
import { exponentialMean } from '../../features/core/trailing.ts';
import { varianceOf } from '../../features/core/variance.ts';
import { logRatios } from '../../features/sets/risk.ts';
import { ones, regress } from '../../numeric/estimation/regression.ts';
import { combineColumns, crossProducts } from '../../numeric/kernels/linear.ts';
import { floats, real } from '../../numeric/schemas.ts';
import { centred, mean } from '../../numeric/statistics/mean.ts';
import { meanSquare } from '../../numeric/statistics/squares.ts';
import { weightedSum } from '../../numeric/statistics/weighted-sum.ts';
import { MEDIAN, type QuantileDistribution } from '../../scoring/distribution/distribution.ts';
import { forwardChanges, forwardVariances } from '../../series/outcomes.ts';
import { anchorsOf } from '../core/anchors.ts';
import type { Query, Rows, Training } from '../core/model.ts';
import { deviationsOf, WARM_UP } from '../core/scaled-outcomes.ts';
import { LARGEST_VARIANCE_RATIO, SELECTION_BIAS } from '../core/unconditional.ts';
import { expLinear } from '../heads/risk.ts';
import { qlikeFit } from '../variance-regression/qlike-fit.ts';
import { significant, type Selecting } from './select.ts';
import { absoluteTerms, curvedTerms, linearTerms, termColumns, termInWords, termSchema } from './terms.ts';

// A quick search for what the table adds to a model of the range: to its centre, and to its variance.

const regressionSchema = z.object({
  terms: z.array(termSchema).min(1),
  /** On the controls, and then the terms. */
  weights: floats,
});

/** At one horizon. Each is null where nothing was found. */
export const effectsSchema = z.object({
  /** In units of the expected deviation. `explained` is its share of the outcomes' variance. */
  centre: regressionSchema.extend({ explained: real }).nullable(),
  /** On the log of the variance. */
  variance: regressionSchema.nullable(),
});
export type Effects = z.output<typeof effectsSchema>;

/** Outcomes that do not overlap. */
const FEWEST_OUTCOMES = 30;
/** The lags that are tried for the next row. Overlapping outcomes tell fewer apart. */
const LAGS = 21;
const MOST_LAGGED = 24;
/** In expected deviations. */
const LARGEST_OUTCOME = 5;
/** Faint patterns in a market's own past come and go. */
const LEAST_OWN_EFFECT = 0.01;
/** The series' own columns that may tell its direction. */
const OWN_DIRECTION = /^(change|momentum\d+)$/;

const namesOf = (table: Table): string[] => table.map(({ name }) => name);

/** What the user added to the series' own `risk` columns. */
const addedTo = ({ table }: Rows): string[] =>
  namesOf(table).filter((name) => !/^(change|momentum\d+|variance(\d+|SoFar))$/.test(name));

function inDeviations(changes: Float64Array, deviations: Float64Array): Float64Array {
  for (let i = 0; i < changes.length; i++)
    changes[i] = Math.max(-LARGEST_OUTCOME, Math.min(changes[i] / deviations[i], LARGEST_OUTCOME)) || 0;
  return changes;
}

function mayExplain(columns: Float64Array[], y: Float64Array): boolean {
  const deviations = centred(y);
  const least = (LEAST_OWN_EFFECT / 3) * meanSquare(deviations);
  return crossProducts([deviations], columns)[0].some((product) => (product / y.length) ** 2 > least);
}

function centreEffects(rows: Rows, selecting: Selecting, isShortest: boolean): Effects['centre'] {
  const { series, scale, levels, table } = rows;
  const { horizon } = selecting;
  const added = addedTo(rows);
  const own = isShortest ? namesOf(table).filter((name) => OWN_DIRECTION.test(name)) : [];
  const lagged = [...own.slice(0, 1), ...added];
  const terms = [
    ...linearTerms(lagged.slice(0, MOST_LAGGED), Math.ceil(LAGS / horizon)),
    ...linearTerms([...lagged.slice(MOST_LAGGED), ...own.slice(1)]),
    ...absoluteTerms(lagged),
    ...curvedTerms(added),
  ];
  if (terms.length === 0) return null;
  const y = inDeviations(
    forwardChanges(levels, horizon).subarray(WARM_UP),
    deviationsOf(varianceOf(series, scale), horizon, WARM_UP),
  );
  const candidates = termColumns(terms, table, WARM_UP, WARM_UP + y.length);
  // The columns are standardised, so one product each rules out nearly every market that has no inputs.
  if (added.length === 0 && !mayExplain(candidates, y)) return null;
  const chosen = significant(candidates, [ones(y.length)], y, selecting);
  if (chosen.length === 0) return null;
  const { weights, spread } = regress([ones(y.length), ...chosen.map((i) => candidates[i])], y);
  // The model's own trend stays, so the effects average to nothing.
  weights[0] -= mean(y);
  const explained =
    1 - spread ** 2 / meanSquare(centred(y)) - (SELECTION_BIAS * chosen.length * horizon) / y.length;
  const found = chosen.map((i) => terms[i]);
  const isOwn = found.every(({ columns }) => own.includes(columns[0]));
  return isOwn && explained < LEAST_OWN_EFFECT
    ? null
    : { terms: found, weights, explained: Math.max(explained, 0) };
}

/** An input such as the VIX tells most beside the forecast itself, so that is a regressor too, in units of the usual variance. */
function varianceControls(
  { series, scale }: Rows,
  variance: Float64Array,
  horizon: number,
  first: number,
): Float64Array[] {
  const { own, longRun } = varianceOf(series, scale);
  const over = (usual: Float64Array): Float64Array =>
    logRatios(weightedSum([variance], [1 / horizon]), usual.subarray(first, first + variance.length)).map(
      (ratio) => (Number.isFinite(ratio) ? ratio : 0),
    );
  return [ones(variance.length), over(exponentialMean(own, 252)), over(longRun)];
}

function varianceEffects(
  rows: Rows,
  forecast: () => Float64Array,
  selecting: Selecting,
): Effects['variance'] {
  const { horizon } = selecting;
  const added = addedTo(rows);
  if (added.length === 0) return null;
  const outcomes = forwardVariances(rows.levels, horizon).subarray(WARM_UP);
  const variance = forecast().subarray(0, outcomes.length);
  const ratios = outcomes.map((outcome, i) =>
    variance[i] > 0 ? Math.min(outcome / variance[i], LARGEST_VARIANCE_RATIO) : 1,
  );
  const terms = [...linearTerms(added), ...absoluteTerms(added)];
  const candidates = termColumns(terms, rows.table, WARM_UP, WARM_UP + ratios.length);
  const controls = varianceControls(rows, variance, horizon, WARM_UP);
  const chosen = significant(candidates, controls, logRatios(ratios.slice(), ones(ratios.length)), selecting);
  if (chosen.length === 0) return null;
  // Before an input starts, the forecast had to stand alone, so those rows say nothing of its weight beside the input.
  const columns = [...controls, ...chosen.map((i) => candidates[i])];
  const start = Math.min(...chosen.map((i) => candidates[i].findIndex((value, _, all) => value !== all[0])));
  const { weights } = qlikeFit(
    columns.map((column) => column.subarray(start)),
    ratios.subarray(start),
    horizon / (ratios.length - start),
  );
  return { terms: chosen.map((i) => terms[i]), weights };
}

/** By anchor. `forecasts` gives the model's distributions from a cutoff on; without it only the centre is searched. */
export function effectsOf(
  rows: Rows,
  { horizons, heldOutFrom, candidates }: Training,
  forecasts?: (query: Query) => QuantileDistribution[],
): Effects[] {
  const anchors = anchorsOf(horizons);
  let made: QuantileDistribution[] | undefined;
  return anchors.map((horizon, index) => {
    if (rows.levels.length - WARM_UP < (FEWEST_OUTCOMES + 1) * horizon)
      return { centre: null, variance: null };
    const selecting = { horizon, heldOutFrom: Math.max(heldOutFrom - WARM_UP, 0), tried: candidates };
    const forecast =
      forecasts &&
      (() =>
        (made ??= forecasts({ horizons: anchors, firstCutoff: WARM_UP, volatility: false }))[index].variance);
    return {
      centre: centreEffects(rows, selecting, index === 0),
      variance: forecast ? varianceEffects(rows, forecast, selecting) : null,
    };
  });
}

/** A model's distribution from the row `first` on, with the effects that were found. */
export function withEffects(
  given: QuantileDistribution,
  { centre, variance }: Effects,
  rows: Rows,
  horizon: number,
  first: number,
): QuantileDistribution {
  if (!centre && !variance) return given;
  const { series, scale, levels, table } = rows;
  const unit = ones(given.mean.length);
  const effect = (
    { terms, weights }: z.output<typeof regressionSchema>,
    controls: Float64Array[],
  ): Float64Array =>
    combineColumns([weights], [...controls, ...termColumns(terms, table, first, levels.length)])[0];
  const deviations = deviationsOf(varianceOf(series, scale), horizon, first);
  const shifts = centre
    ? effect(centre, [unit]).map((shift, i) => shift * deviations[i])
    : new Float64Array(unit.length);
  const stretches = variance
    ? effect(variance, varianceControls(rows, given.variance, horizon, first)).map(expLinear)
    : unit;
  const medians = given.quantiles[MEDIAN];
  const widths = stretches.map((stretch) => Math.sqrt(stretch * (1 - (centre?.explained ?? 0))));
  return {
    mean: weightedSum([given.mean, shifts], [1, 1]),
    variance: given.variance.map((own, i) => own * stretches[i]),
    quantiles: given.quantiles.map((bounds) =>
      bounds.map((bound, i) => medians[i] + shifts[i] + widths[i] * (bound - medians[i])),
    ),
  };
}

/** Such as "the range follows VIX.level". Empty if nothing was found. */
export function effectsInWords(effects: Effects[]): string[] {
  return (['centre', 'variance'] as const).flatMap((aspect) => {
    const found = [...new Set(effects.flatMap((own) => own[aspect]?.terms.map(termInWords) ?? []))];
    return found.length > 0
      ? `${aspect === 'centre' ? 'the centre' : 'the range'} follows ${found.join(', ')}`
      : [];
  });
}
