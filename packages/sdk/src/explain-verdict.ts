import type { BacktestResult } from '@tapecast/engine';
import {
  judgedModels,
  leaderboardInWords,
  shownLeaderboards,
  verdictInWords,
  type Passage,
  type TestedPanel,
} from '@tapecast/words';

/** One model's verdict in words. */
export interface VerdictExplanation extends Passage {
  model: string;
}

/**
 * The verdict as the command line shows it: for each model a title, a table by horizon and the sentences under it.
 * It takes the result of `forecast`, `backtest`, `fit`, `predict` or `tune`, for one series or for many.
 * The baselines get no verdict, so the list is empty if only they ran.
 *
 * @example
 * for (const { title, rows, paragraphs } of explainVerdict(await forecast(data)))
 *   console.log([title, ...rows.map((row) => row.join('\t')), ...paragraphs].join('\n'));
 */
export function explainVerdict(result: BacktestResult | TestedPanel): VerdictExplanation[] {
  if (!('standings' in result))
    return judgedModels(result).map((model) => ({ model, ...verdictInWords(result, model) }));
  return shownLeaderboards(result).map((leaderboard) => ({
    model: leaderboard[0].model,
    ...leaderboardInWords(result, leaderboard),
  }));
}
