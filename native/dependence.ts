export interface DependenceKernels {
  /** In nats, of each column with `target`, from three neighbours. All should have variance 1. */
  mutualInformation(columns: readonly Float64Array[], target: Float64Array, threads: number): Float64Array;
  /** [column][row]: ranks, with ties at their average, centred and scaled to length 1. */
  unitRanks(columns: readonly Float64Array[], threads: number): Float64Array;
}
