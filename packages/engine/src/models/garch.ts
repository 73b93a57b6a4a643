import { fewestChanges, fitGarchTo, type Garch } from '../classical/garch/fit.ts';
import { filterGarch, persistenceOf, SumsAhead } from '../classical/garch/forecast.ts';
import { garchOptions, nameOf } from '../classical/garch/options.ts';
import { columnsNamed, firstRows } from '../features/table.ts';
import { withDefault } from '../options/values.ts';
import { rowChanges } from '../series/scale.ts';
import type { Outlook } from './model.ts';
import { pickRegressors, pushAt, regressorInputs, regressors } from './regressors.ts';
import { volatilityModel } from './volatility.ts';

/** The change after each row but the last, so that it lines up with what was known before it. */
const changesAfter = (levels: Float64Array): Float64Array => rowChanges(levels).subarray(1);

/** From the change `first` on. */
function outlookOf(ahead: SumsAhead, horizon: number, first: number, pushes: Float64Array): Outlook {
  const [mean, variance] = [new Float64Array(pushes.length), new Float64Array(pushes.length)];
  for (let i = 0; i < pushes.length; i++) {
    mean[i] = ahead.meanAt(first + i, horizon, pushes[i]);
    variance[i] = ahead.varianceAt(first + i, horizon);
  }
  return { mean, variance };
}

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
    const ahead = new SumsAhead(fit, changes, filtered, options, horizons[horizons.length - 1]);
    const pushes = new Float64Array(levels.length - first);
    for (let i = 0; columns.length > 0 && i < pushes.length; i++)
      pushes[i] = pushAt(columns, fit.set, first + i);
    return horizons.map((horizon) => outlookOf(ahead, horizon, first - 1, pushes));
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
