import { rowByRow } from '../../../numeric/estimation/regression.ts';
import { native } from '../../../numeric/kernels/addon.ts';
import { rowsOf } from '../../../numeric/kernels/linear.ts';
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

/** For each number of rows from 1 on, what one shock adds to their sum. */
const lastingOf = (terms: ArrayLike<number>, count: number): Float64Array =>
  runningSums(impulseResponse([{ terms, sign: AR, lag: 1 }], count));

/** Forecasts, from any row, of sums over up to `longest` rows ahead. */
export class SumsAhead {
  private readonly set: Float64Array;
  private readonly ofVariance: Float64Array;
  private readonly ofOmega: Float64Array;
  private readonly ofMean: Float64Array;
  private readonly ofConstant: Float64Array;

  constructor(
    garch: Garch,
    private readonly changes: Float64Array,
    private readonly filtered: Filtered,
    private readonly terms: Pick<GarchSettings, 'ar' | 'ma'>,
    longest: number,
  ) {
    this.set = garch.set;
    this.ofVariance = lastingOf([persistenceOf(garch)], longest);
    this.ofOmega = runningSums(this.ofVariance.slice());
    this.ofMean = lastingOf(garch.set.subarray(TERMS + terms.ma, TERMS + terms.ma + terms.ar), longest);
    this.ofConstant = runningSums(this.ofMean.slice());
  }

  varianceAt(row: number, horizon: number): number {
    const ofOmega = horizon > 1 ? this.ofOmega[horizon - 2] : 0;
    return this.ofVariance[horizon - 1] * this.filtered.variances[row] + this.set[OMEGA] * ofOmega;
  }

  /** `push` is what the regressors add to the next change; they add nothing to later ones. */
  meanAt(row: number, horizon: number, push: number): number {
    const { ar, ma } = this.terms;
    return (
      this.ofConstant[horizon - 1] * this.set[TERMS + ma + ar] +
      this.ofMean[horizon - 1] * push +
      this.carried(this.filtered.errors, TERMS, ma, row, horizon) +
      this.carried(this.changes, TERMS + ma, ar, row, horizon)
    );
  }

  /** What the rows up to this one add, through the terms from `first` on, to the sum ahead. */
  private carried(known: Float64Array, first: number, count: number, row: number, horizon: number): number {
    let sum = 0;
    for (let step = 0; step < count && step < horizon; step++)
      for (let i = step; i < count; i++)
        sum += this.ofMean[horizon - 1 - step] * this.set[first + i] * (known[row + step - i] || 0);
    return sum;
  }
}
