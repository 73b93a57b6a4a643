import * as z from 'zod';
import { diverged, tooLittleHistory } from '../../../numeric/error.ts';
import { coefficientsSchema } from '../../../numeric/estimation/coefficients.ts';
import { criteriaSchema, traceSchema } from '../../../numeric/estimation/criteria.ts';
import { assertDistinct } from '../../../numeric/estimation/regression.ts';
import { floats, real } from '../../../numeric/schemas.ts';
import { finite } from '../../../numeric/statistics/finite.ts';
import { regressorColumns, type Regressor } from '../given.ts';
import { detailsOf, olsEstimate, multiStartEstimate } from './estimate.ts';
import type { ArimaSettings } from './options.ts';
import { lostRows, nameOf, ordersSchema, termCount, type Differences, type Orders } from './orders.ts';
import { sampleOf, type Sample } from './sample.ts';
import { searchOrders, type OrderSpace } from './search.ts';

/** A fitted ARIMA, as plain data. */
export const arimaSchema = criteriaSchema.extend({
  orders: ordersSchema,
  /** The parameter vector: the ARMA terms, then the weights of the constant and the regressors. */
  set: floats,
  /** Of the innovations. */
  variance: real,
  coefficients: coefficientsSchema,
  trace: traceSchema,
});
export type Arima = z.output<typeof arimaSchema>;

/** The orders of differencing that the options fix. */
export const givenDifferences = ({ order, seasonal, d, D }: ArimaSettings): Partial<Differences> => ({
  d: order?.[1] ?? d,
  D: seasonal?.[1] ?? (order ? 0 : D),
});

function spaceOf(rows: number, differences: Differences, settings: ArimaSettings): OrderSpace {
  const { order, seasonal, constant } = settings;
  const { d, D, period } = differences;
  const seasons = period > 1 && !order ? Math.min(2, Math.floor(rows / 3 / period)) : 0;
  // The non-seasonal orders must stay below the seasonal lag.
  const terms = Math.min(5, Math.floor(rows / 3), seasons > 0 ? period - 1 : Infinity);
  const range = (given: number | undefined, most: number): [number, number] => [given ?? 0, given ?? most];
  // On very few values the criteria would reject even the mean, so the constant is not searched for.
  const usual = order || rows < 10 ? [d + D === 0] : d + D < 2 ? [true, false] : [false];
  return {
    ...differences,
    ranges: {
      p: range(order?.[0], terms),
      q: range(order?.[2], terms),
      P: range(seasonal?.[0], seasons),
      Q: range(seasonal?.[2], seasons),
    },
    constants: constant === undefined ? usual : [constant],
  };
}

function assertEnough(orders: Orders, present: number, regressors: number): void {
  const longestLag = Math.max(orders.P, orders.Q) * orders.period;
  const needed =
    lostRows(orders) + Math.max(termCount(orders) + Number(orders.constant) + regressors, longestLag) + 1;
  if (present >= needed) return;
  throw tooLittleHistory(
    `${nameOf(orders)} needs ${needed} values, but got ${present}. Give more history or a smaller model.`,
  );
}

/** `values` may have gaps, but starts with a value. The `regressors` act on the differenced values. */
export function fitArima(
  values: Float64Array,
  regressors: Regressor[],
  differences: Differences,
  settings: ArimaSettings,
): Arima {
  const present = finite(values).length;
  const space = spaceOf(present, differences, settings);
  const { ranges, constants } = space;
  const [p, q, P, Q] = Object.values(ranges).map(([least]) => least);
  const simplest = (constant: boolean): Orders => ({ ...differences, p, q, P, Q, constant });
  assertEnough(simplest(constants[0]), present, regressors.length);
  const columns = regressorColumns(regressors);
  const samples = constants.map((constant) => sampleOf(values, columns, { ...differences, constant }));
  const sampleWith = (constant: boolean): Sample => samples[constants.indexOf(constant)];

  assertDistinct(samples[0].regression, regressors);
  const explained = constants.findLast((constant) => sampleWith(constant).isExplained);
  const [{ changes }] = samples;
  const approximate =
    (present > 150 || differences.period > 12) && 2 * finite(changes).length > changes.length;
  const { estimate, trace } =
    explained !== undefined
      ? { estimate: olsEstimate(sampleWith(explained), simplest(explained)), trace: [] }
      : settings.order
        ? { estimate: multiStartEstimate(samples[0], simplest(constants[0])), trace: [] }
        : searchOrders(sampleWith, space, settings.criterion, approximate);
  const { orders, parameters, logLikelihood, aic, aicc, bic } = estimate;
  if (!Number.isFinite(logLikelihood))
    throw diverged(`The likelihood of ${nameOf(orders)} is not a number. Check the data for huge values.`);
  const details = detailsOf(sampleWith(orders.constant), estimate, regressors);
  return { orders, set: parameters, logLikelihood, aic, aicc, bic, ...details, trace };
}
