import * as z from 'zod';
import { floats, real } from '../numeric/schemas.ts';
import { finite } from '../numeric/statistics/finite.ts';
import { mean } from '../numeric/statistics/mean.ts';
import { etsSchema, fitEts } from '../stats/classical/ets/fit.ts';
import { errorVariances, smooth } from '../stats/classical/ets/forecast.ts';
import { ALPHA } from '../stats/classical/ets/forms.ts';
import { linearTrend, seasonalIndices, deseasonalised } from '../stats/classical/seasons.ts';
import { seasonOptions, stateSpaceModel } from './families/state-space.ts';

const state = z.object({
  seasons: floats.refine(({ length }) => length > 0),
  multiplies: z.boolean(),
  smoothing: etsSchema,
  /** Half the slope of the line through the values. */
  drift: real,
});

function fitTheta(values: Float64Array, period: number, multiplies: boolean): z.output<typeof state> {
  const seasons = seasonalIndices(values, period, multiplies);
  const adjusted = deseasonalised(values, seasons, multiplies);
  const smoothing = fitEts(adjusted, 1, false, { trend: 'none', criterion: 'aicc' });
  // The errors of a series that is above zero grow with it.
  if (multiplies) {
    const { predictions } = smooth(smoothing, adjusted, 0);
    smoothing.variance = mean(finite(adjusted.map((value, row) => Math.log(value / predictions[row]) ** 2)));
  }
  return { seasons, multiplies, smoothing, drift: linearTrend(adjusted).slope / 2 };
}

/** Assimakopoulos and Nikolopoulos (2000), as simple smoothing with a drift (Hyndman and Billah, 2003). */
export const theta = stateSpaceModel({
  name: 'theta',
  formula: "level(t) = α · y(t) + (1 − α) · level(t−1)\nforecast = level + a drift of half the series' slope",
  estimation:
    'A season is taken out by classical decomposition and put back after. α is fitted as in simple smoothing, and the slope by least squares.',
  options: z.strictObject(seasonOptions),
  state,
  takesLogs: () => false,
  fit: ({ values }, { period, multiplies }) => fitTheta(values, period, multiplies),
  restart: (values, { seasons, multiplies, drift }) => ({
    ...fitTheta(values, seasons.length, multiplies),
    drift,
  }),

  ahead({ values }, { seasons, multiplies, smoothing, drift }, horizons) {
    const longest = horizons[horizons.length - 1];
    const smoothed = smooth(smoothing, deseasonalised(values, seasons, multiplies), 0);
    const variances = errorVariances(smoothing, longest);
    const alpha = smoothing.set[ALPHA];
    return horizons.map((horizon) => {
      const seasonAfter = (step: number): number => seasons[(step + horizon) % seasons.length];
      return {
        meanAt(step) {
          // A smoothed level lags the line by up to 1 / alpha - 1 rows.
          const rows = horizon - 1 + (1 - (1 - alpha) ** (step + 1)) / alpha;
          const level = smoothed.lineAt(step, 0) + drift * rows;
          return multiplies ? level * seasonAfter(step) : level + seasonAfter(step);
        },
        varianceAt: (_, forecast) => variances[horizon - 1] * (multiplies ? forecast ** 2 : 1),
      };
    });
  },

  summarise: ({ seasons, smoothing, drift }) => ({
    form: `Theta${seasons.length > 1 ? `[${seasons.length}]` : ''}`,
    figures: { period: seasons.length },
    curves: {},
    coefficients: [
      { name: 'alpha', value: smoothing.set[ALPHA], standardError: null },
      { name: 'drift', value: drift, standardError: null },
    ],
  }),
});
