type Doubles = Float64Array;

/**
 * likelihood/likelihood.h says what a set of parameters holds, and what comes out. A `Sums` function takes `sets` as
 * [set][parameter] and writes `sums` as [set][2]. `regressors` is [row][regressor].
 */
export interface LikelihoodKernels {
  /** `method` is 0 for conditional, 1 for Chandrasekhar and 2 for Kalman. `orders` is p, d, q, P, D, Q and the period. */
  arimaSums(
    method: number,
    orders: Int32Array,
    values: Doubles,
    regressors: Doubles,
    sets: Doubles,
    sums: Doubles,
    gaps?: Doubles,
  ): void;
  /** Each row's prediction, then each row's variance, then for each horizon the forecasts from the row `first` on. */
  arimaFilter(
    orders: Int32Array,
    values: Doubles,
    regressors: Doubles,
    set: Doubles,
    horizons: Int32Array,
    first: number,
  ): Doubles;
  /** `form` is whether errors are relative, whether the season multiplies, and the period. */
  etsSums(form: Int32Array, values: Doubles, sets: Doubles, sums: Doubles): void;
  etsFilter(form: Int32Array, values: Doubles, set: Doubles): Doubles;
  /** `form` is the number of ma terms, whether errors are Student's, and the backcast. */
  garchSums(form: Doubles, values: Doubles, regressors: Doubles, sets: Doubles, sums: Doubles): void;
  garchFilter(form: Doubles, values: Doubles, regressors: Doubles, set: Doubles): Doubles;
}
