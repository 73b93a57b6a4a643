import { fitEts, restartEts, type Ets } from '../classical/ets/fit.ts';
import { errorVariances, smooth } from '../classical/ets/forecast.ts';
import { checkEts, etsOptions, nameOf, smoothingOf, wantsSeason } from '../classical/ets/forms.ts';
import { limits } from '../limits.ts';
import { seasonOptions, stateSpaceModel } from './state-space.ts';

/** Exponential smoothing in the state-space forms of Hyndman, Koehler, Snyder and Grose (2002). */
export const ets = stateSpaceModel(etsOptions.extend(seasonOptions), {
  check: checkEts,
  takesLogs: () => false,
  wantsSeason,
  longestPeriod: limits.period,
  fit: ({ values }, { period, multiplies }, options): Ets => fitEts(values, period, multiplies, options),
  restart: restartEts,

  ahead({ values }, fit, horizons) {
    const longest = horizons[horizons.length - 1];
    const [smoothed, variances] = [smooth(fit, values, longest), errorVariances(fit, longest)];
    const isRelative = fit.form.error === 'multiplicative';
    return horizons.map((horizon) => ({
      meanAt: (step) => smoothed.forecastAt(step, horizon),
      varianceAt: (_, mean) => variances[horizon - 1] * (isRelative ? mean ** 2 : 1),
    }));
  },

  summarise: ({ form, set, trace, variance, logLikelihood, aic, aicc, bic }) => ({
    form: `${nameOf(form)}${form.period > 1 ? `[${form.period}]` : ''}`,
    figures: { variance, logLikelihood, aic, aicc, bic },
    curves: {},
    coefficients: Object.entries(smoothingOf(form, set)).map(([name, value]) => ({
      name,
      value,
      standardError: null,
    })),
    trace,
  }),
});
