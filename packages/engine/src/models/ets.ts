import { limits } from '../numeric/limits.ts';
import { etsSchema, fitEts, restartEts } from '../stats/classical/ets/fit.ts';
import { errorVariances, smooth } from '../stats/classical/ets/forecast.ts';
import { checkEts, etsOptions, nameOf, smoothingOf, wantsSeason } from '../stats/classical/ets/forms.ts';
import { seasonOptions, stateSpaceModel } from './families/state-space.ts';

/** Exponential smoothing in the state-space forms of Hyndman, Koehler, Snyder and Grose (2002). */
export const ets = stateSpaceModel({
  name: 'ets',
  formula:
    'y(t) = level(t−1) + φ · trend(t−1) + season(t−m) + ε(t)\nlevel, trend and season move by α, β and γ times ε(t)\nthe error and the season may multiply instead',
  estimation:
    'Maximum likelihood of the smoothing and the initial states together. Of up to 15 forms, the best by the information criterion is kept.',
  options: etsOptions.extend(seasonOptions),
  tuning: { error: true, trend: true },
  state: etsSchema,
  check: checkEts,
  takesLogs: () => false,
  wantsSeason,
  longestPeriod: limits.period,
  fit: ({ values }, { period, multiplies }, options) => fitEts(values, period, multiplies, options),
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
