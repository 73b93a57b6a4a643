export interface FourierTrendOptions {
  /** The rows in each window, the current one included: 1 or more. */
  window: number;
  /** For each trend, the highest frequency that it keeps, in cycles a window: 0 or more. */
  orders: readonly number[];
}

export interface FourierKernels {
  fourierTrend(values: Float64Array, options: FourierTrendOptions): Float64Array[];
}
