import { standardised } from '../../features/selection/selector.ts';
import { principalAxes } from '../../numeric/estimation/principal-axes.ts';
import { combineColumns } from '../../numeric/kernels/linear.ts';
import { pick } from '../../series/pick.ts';
import { tsne } from './tsne.ts';

const MOST_ROWS = 400;
const SEED = 1;

/** Two-dimensional embeddings of the rows, each an x and a y. */
export interface RowMaps {
  /** Those that are shown. */
  rows: number[];
  pca: Float64Array[];
  /** The explained variance ratio of each of the two components. */
  shares: number[];
  tsne: Float64Array[];
}

/** Embeds an evenly spaced sample of the first `count` rows. Null unless the columns have a rank of at least 2. */
export function rowMapsOf(columns: Float64Array[], count: number): RowMaps | null {
  if (columns.length < 2) return null;
  const length = Math.min(count, MOST_ROWS);
  const rows = Array.from({ length }, (_, i) => Math.floor(((i + 1) * count) / length) - 1);
  const sample = columns.map((column) => standardised(pick(column, rows)));
  const axes = principalAxes(sample, 'The map of rows');
  if (axes.length < 2) return null;
  const total = axes.reduce((sum, { squares }) => sum + squares, 0);
  // The components keep every distance, and are never more than the rows.
  const loadings = axes.map(({ axis }) => axis);
  const components = combineColumns(loadings, sample);
  return {
    rows,
    pca: components.slice(0, 2),
    shares: axes.slice(0, 2).map(({ squares }) => squares / total),
    tsne: tsne(components, SEED),
  };
}
