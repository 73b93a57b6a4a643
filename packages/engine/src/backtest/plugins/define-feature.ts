import type { Feature, FeatureContext } from '../../features/core/feature.ts';
import { badOption } from '../../numeric/error.ts';
import { mapColumns, sliceSeries, type Series } from '../../series/series.ts';
import type { Definition } from '../catalogue/catalogue.ts';
import {
  assertCausal,
  assertDefinition,
  columnFrom,
  namingErrors,
  schemaOf,
  type NamedColumns,
  type Setting,
} from './guard.ts';

export interface FeatureDefinition<Own> {
  /** What `features` calls it. */
  name: string;
  /** Which series it is made of; by default `every` one, lined up with the target. */
  of?: Feature['of'];
  /** Its options, by their defaults. */
  options?: Own;
  /** Columns by name, with a value for each row. Null and NaN are missing. */
  compute(series: Series, context: FeatureContext<Own>): Record<string, ArrayLike<number | null>>;
}

const SPREAD_CUTS = [0.53, 0.61, 0.74, 0.87];

/** Cuts all along the series, at its very end, and inside gaps, where filling from later rows would show. */
function cutsFor(values: Float64Array): number[] {
  const gapEnds = [...values.keys()].filter(
    (row) => Number.isNaN(values[row - 1]) && !Number.isNaN(values[row]),
  );
  const cuts = [
    ...SPREAD_CUTS.map((share) => Math.ceil(share * values.length)),
    values.length - 2,
    values.length - 1,
  ];
  return [...cuts, ...gapEnds.slice(-3)];
}

/**
 * Makes a feature set. Export the result from a module, and name that module in `plugins`. It is also run
 * on cut copies of each series, and refused if an earlier row changes.
 *
 * @example
 * export const swing = defineFeature({
 *   name: 'swing',
 *   compute: ({ values }) => ({ swing: values.map((value, row) => value / values[row - 10] - 1) }),
 * });
 */
export function defineFeature<Own extends Record<string, Setting>>(
  definition: FeatureDefinition<Own>,
): Definition {
  assertDefinition(definition, 'defineFeature', ['compute']);
  const { name, of = 'every' } = definition;
  const columnsOf = (series: Series, context: FeatureContext<Own>): NamedColumns => {
    // Copies, so that it can neither change the data nor reach later rows through their buffer.
    const made: unknown = definition.compute(
      mapColumns(series, (column) => column.slice()),
      context,
    );
    if (typeof made !== 'object' || made === null || 'length' in made || made instanceof Promise)
      throw new Error('compute must return its columns by name, such as { mine: [...] }.');
    return Object.entries(made).map(([column, values]) => [
      column,
      columnFrom(values, series.times.length, column),
    ]);
  };
  const compute = namingErrors(name, (series: Series, context: FeatureContext<Own>) => {
    const whole = columnsOf(series, context);
    assertCausal(`The feature ${name}`, whole, cutsFor(series.values), (rows) =>
      columnsOf(sliceSeries(series, 0, rows), context),
    );
    return Object.fromEntries(whole);
  });
  if (!['target', 'inputs', 'every'].includes(of))
    throw badOption(`${name}: \`of\` must be target, inputs or every.`);
  const value = { of, about: `The plugin's ${name}.`, options: schemaOf(name, definition.options), compute };
  return { defines: 'features', name, value };
}
