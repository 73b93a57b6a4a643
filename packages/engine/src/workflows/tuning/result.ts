import type { Refit } from '../../backtest/folds.ts';
import type { SearchName } from '../../numeric/search/searches.ts';

export interface SearchTrial {
  /** From 0, which has the untuned settings. */
  trial: number;
  values: Record<string, unknown>;
  /** How many of the search's folds it was tested on. */
  folds: number;
  /** Over the untuned settings' loss on the same folds; null if either failed. */
  loss: number | null;
  /** Why it could not be run. */
  failure?: string;
}

export interface SearchResult {
  method: SearchName;
  objective: 'interval' | 'point';
  model: string;
  /** Its first cutoff, and the last outcome that it saw. */
  from: string;
  until: string;
  refit: Refit;
  folds: number;
  /** The trial that won: the best of those that were tested on all the folds. */
  best: number;
  trials: SearchTrial[];
}
