import { rowByRow } from '../../estimation/regression.ts';
import { native } from '../../kernels/addon.ts';
import { rowsOf } from '../../kernels/linear.ts';
import { AR, impulseResponse, runningSums } from '../polynomials.ts';
import { ALPHA, BETA, GAMMA, kernelForm, kernelInput, OMEGA, TERMS, type Garch } from './fit.ts';
import type { GarchSettings } from './options.ts';

/** Each has a value for every change, and NaN for those that start the mean off. */
export interface Filtered {
  errors: Float64Array;
  /** Of the next change. */
  variances: Float64Array;
}

/** Runs the recursion over the changes, with the parameters as fitted. */
export function filterGarch(
  { set, backcast }: Garch,
  changes: Float64Array,
  regressors: Float64Array[],
  settings: GarchSettings,
): Filtered {
  const { values, lags, others } = kernelInput(changes, regressors, settings);
  const path = native((addon) =>
    addon.garchFilter(kernelForm(settings, backcast), values, rowByRow([...lags, ...others]), set),
  );
  const [errors, variances] = rowsOf(path, 2).map((later) => {
    const all = new Float64Array(changes.length).fill(NaN, 0, settings.ar);
    all.set(later, settings.ar);
    return all;
  });
  return { errors, variances };
}

export const persistenceOf = ({ set }: Garch): number => set[ALPHA] + set[GAMMA] / 2 + set[BETA];

/** Forecasts, from any row, of sums over the rows ahead. */
export interface SumsAhead {
  varianceAt(row: number, horizon: number): number;
  /** `push` is what the regressors add to the next change; they add nothing to later ones. */
  meanAt(row: number, horizon: number, push: number): number;
}

export function sumsAhead(
  garch: Garch,
  changes: Float64Array,
  { errors, variances }: Filtered,
  { ar, ma }: GarchSettings,
  longest: number,
): SumsAhead {
  const { set } = garch;
  const lastingOf = (terms: ArrayLike<number>): Float64Array =>
    runningSums(impulseResponse([{ terms, sign: AR, lag: 1 }], longest));
  const [ofVariance, ofMean] = [
    lastingOf([persistenceOf(garch)]),
    lastingOf(set.subarray(TERMS + ma, TERMS + ma + ar)),
  ];
  const [ofOmega, ofConstant] = [ofVariance, ofMean].map((lasting) => runningSums(lasting.slice()));
  /** What the rows up to this one add, through the terms from `first` on, to the sum ahead. */
  const carried = (
    known: Float64Array,
    first: number,
    count: number,
    row: number,
    horizon: number,
  ): number => {
    let sum = 0;
    for (let step = 0; step < Math.min(count, horizon); step++)
      for (let i = step; i < count; i++)
        sum += ofMean[horizon - 1 - step] * set[first + i] * (known[row + step - i] || 0);
    return sum;
  };
  return {
    varianceAt: (row, horizon) =>
      ofVariance[horizon - 1] * variances[row] + set[OMEGA] * (horizon > 1 ? ofOmega[horizon - 2] : 0),
    meanAt: (row, horizon, push) =>
      ofConstant[horizon - 1] * set[TERMS + ma + ar] +
      ofMean[horizon - 1] * push +
      carried(errors, TERMS, ma, row, horizon) +
      carried(changes, TERMS + ma, ar, row, horizon),
  };
}
