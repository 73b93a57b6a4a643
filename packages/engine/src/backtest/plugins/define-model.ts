import * as z from 'zod';
import { firstRows } from '../../features/core/table.ts';
import { varianceOf } from '../../features/core/variance.ts';
import {
  DEFAULT_FEATURES,
  type Model,
  type Query,
  type Rows,
  type Training,
} from '../../models/core/model.ts';
import { deviationsOf } from '../../models/core/scaled-outcomes.ts';
import { rangeOfSchema } from '../../numeric/options/range.ts';
import { PROBABILITIES, type Distribution } from '../../scoring/distribution/distribution.ts';
import { mapColumns, sliceSeries } from '../../series/series.ts';
import type { Definition } from '../catalogue/catalogue.ts';
import { copied, type NamedColumn } from './define-step.ts';
import {
  assertCausal,
  assertDefinition,
  columnFrom,
  namingErrors,
  plainData,
  PLUGIN_METHOD,
  schemaOf,
  type NamedColumns,
  type Setting,
} from './guard.ts';

/** The target's rows from the start, with the scaled features. */
export type ModelRows = Omit<Rows, 'table'> & { table: NamedColumn[] };

/** Of the change in `levels` over one horizon, with a value for each cutoff. Only the mean is needed. */
export interface ModelDistribution {
  mean: ArrayLike<number>;
  /** The expected sum of the squared row-to-row changes. */
  variance?: ArrayLike<number>;
  /** At 2.5, 10, 50, 90 and 97.5%. */
  quantiles?: ArrayLike<number>[];
  pUp?: ArrayLike<number>;
}

export interface ModelDefinition<Own, State> {
  /** What `models` calls it. */
  name: string;
  /** Its options, by their defaults. */
  options?: Own;
  /** The training rows that it needs for a horizon; by default 30 more. */
  fewestRows?(horizon: number, options: Own): number;
  /** Sees the fold's training rows alone, and returns plain data. */
  fit(rows: ModelRows, training: Training<State>, options: Own): State;
  /** One distribution for each of `query.horizons`, from the row `query.firstCutoff` to the last. */
  predict(rows: ModelRows, query: Query, state: State, options: Own): ModelDistribution[];
}

/** Copies, so that it can neither change the data nor reach later rows through their buffer. */
const rowsFor = ({ series, scale, levels, table }: Rows, count = levels.length): ModelRows => ({
  series: mapColumns(sliceSeries(series, 0, count), (column) => column.slice()),
  scale,
  levels: levels.slice(0, count),
  table: copied(firstRows(table, count)),
});

function checked(
  given: unknown,
  rows: Rows,
  { horizons, firstCutoff }: Query,
  count: number,
): Distribution[] {
  if (!Array.isArray(given) || given.length !== horizons.length)
    throw new Error(`predict must return a list of ${horizons.length} distributions, one for each horizon.`);
  const column = (values: unknown, what: string): Float64Array =>
    columnFrom(values, count - firstCutoff, what);
  return (given as ModelDistribution[]).map(({ mean, variance, quantiles, pUp }, index) => {
    const usual = deviationsOf(varianceOf(rows.series, rows.scale), horizons[index], firstCutoff).subarray(
      0,
      count - firstCutoff,
    );
    const distribution = {
      mean: column(mean, 'mean'),
      variance: variance ? column(variance, 'variance') : usual.map((deviation) => deviation ** 2),
      quantiles: quantiles && PROBABILITIES.map((_, k) => column(quantiles[k], 'each of the five quantiles')),
      pUp: pUp && column(pUp, 'pUp'),
    };
    if (distribution.pUp?.some((probability) => probability < 0 || probability > 1))
      throw new Error('pUp must lie from 0 to 1.');
    if (
      distribution.quantiles?.some(
        (bounds, k, all) => k > 0 && bounds.some((bound, i) => bound < all[k - 1][i]),
      )
    )
      throw new Error('The quantiles must not cross.');
    return distribution;
  });
}

const columnsIn = (distributions: Distribution[]): NamedColumns =>
  distributions.flatMap(({ mean, variance, quantiles = [], pUp }, index) =>
    Object.entries({
      mean,
      variance,
      ...(pUp && { pUp }),
      ...Object.fromEntries(quantiles.map((bounds, k) => [`quantile ${k + 1}`, bounds])),
    }).map(([name, values]): NamedColumns[number] => [`${name} of distribution ${index + 1}`, values]),
  );

/**
 * Makes a model, which gets the same features, folds and verdicts as any other. Export the result from a module, and name
 * that module in `plugins`. It is also run on cut copies of the rows, and fails if an earlier forecast changes.
 */
export function defineModel<Own extends Record<string, Setting>, State>(
  definition: ModelDefinition<Own, State>,
): Definition {
  assertDefinition(definition, 'defineModel', ['fit', 'predict']);
  const { name } = definition;
  const options = schemaOf(name, definition.options);
  const searchable = Object.entries<z.ZodType>(options.shape).filter(([, option]) => rangeOfSchema(option));
  const model: Model<Own, State> = {
    name,
    ...PLUGIN_METHOD,
    options: options as Model<Own>['options'],
    tuning: Object.fromEntries(searchable.map(([key]) => [key, true])),
    state: z.custom<State>(),
    features: () => DEFAULT_FEATURES,

    fewestRows: namingErrors(
      name,
      (horizon, options) => definition.fewestRows?.(horizon, options) ?? horizon + 30,
    ),
    fit: namingErrors(name, (rows, training, options) =>
      plainData(definition.fit(rowsFor(rows), training, options)),
    ),
    predict: namingErrors(name, (rows, query, state, options) => {
      const upTo = (count: number): Distribution[] =>
        checked(definition.predict(rowsFor(rows, count), query, state, options), rows, query, count);
      const [first, end] = [query.firstCutoff, rows.levels.length];
      const whole = upTo(end);
      const cuts = [Math.ceil((end - first) / 2), end - first - 1];
      assertCausal(`The model ${name}`, columnsIn(whole), cuts, (count) => columnsIn(upTo(first + count)));
      return whole;
    }),
  };
  return { defines: 'models', name, value: model };
}
