export interface TreeLimits {
  depth: number;
  /** The penalty on a leaf's squared value. */
  lambda: number;
  /** The least gain of a split. */
  gamma: number;
  /** The least sum of second derivatives in a leaf. */
  minChildWeight: number;
}

export interface TreeGrower {
  /**
   * Grows one tree on each row's first and second derivative, and writes each row's leaf value to `fitted`.
   * Returns [node][column, threshold, whether missing values go left, left child, value, gain, cover]. A leaf's column
   * is -1. A value under the threshold goes left, and the right child follows the left.
   */
  grow(
    slopes: Float64Array,
    curvatures: Float64Array,
    fitted: Float64Array,
    limits: TreeLimits,
  ): Float64Array;
  dispose(): void;
}

export interface TreeKernels {
  /** Sorts each column into bins. A value that is not finite is missing. */
  TreeGrower: new (columns: readonly Float64Array[]) => TreeGrower;
}
