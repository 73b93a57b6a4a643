import { fewestChanges, fitGarchTo, type Garch } from '../classical/garch/fit.ts';
import { filterGarch, persistenceOf, sumsAhead } from '../classical/garch/forecast.ts';
import { garchOptions, nameOf } from '../classical/garch/options.ts';
import { columnsNamed, firstRows } from '../features/table.ts';
import { withDefault } from '../options/values.ts';
import { rowChanges } from '../series/scale.ts';
import { pickRegressors, pushAt, regressorInputs, regressors } from './regressors.ts';
import { volatilityModel } from './volatility.ts';

/** The change after each row but the last, so that it lines up with what was known before it. */
const changesAfter = (levels: Float64Array): Float64Array => rowChanges(levels).subarray(1);

/** Bollerslev (1986), and Glosten, Jagannathan and Runkle (1993). */
export const garch = volatilityModel(garchOptions.extend({ regressors: withDefault(regressors, 'none') }), {
  inputs: regressorInputs,
  fewestRows: (horizon, options) => fewestChanges(options) + horizon + 30,

  fit({ levels, table }, _, options): Garch & { form: string; columns: string[] } {
    const changes = changesAfter(levels);
    const picked = pickRegressors(firstRows(table, changes.length), changes, options.regressors);
    const fit = fitGarchTo(changes, picked, options);
    return {
      ...fit,
      form: nameOf({ ...options, errors: fit.errors }),
      columns: picked.map(({ name }) => name),
    };
  },

  expect({ levels, table }, horizons, first, fit, options) {
    const changes = changesAfter(levels);
    const columns = columnsNamed(table, fit.columns);
    const filtered = filterGarch(
      fit,
      changes,
      firstRows(columns, changes.length).map(({ values }) => values),
      options,
    );
    const ahead = sumsAhead(fit, changes, filtered, options, horizons[horizons.length - 1]);
    const cutoffs = new Float64Array(levels.length - first);
    return horizons.map((horizon) => ({
      mean: cutoffs.map((_, i) => ahead.meanAt(first + i - 1, horizon, pushAt(columns, fit.set, first + i))),
      variance: cutoffs.map((_, i) => ahead.varianceAt(first + i - 1, horizon)),
    }));
  },

  summarise(fit) {
    const { form, coefficients, logLikelihood, aic, bic } = fit;
    return {
      form,
      figures: { persistence: persistenceOf(fit), logLikelihood, aic, bic },
      curves: {},
      coefficients,
    };
  },
});
