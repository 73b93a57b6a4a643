import { boostedTrees, features, type Data, type FitSummary } from 'tapecast';
import { outcomeOf } from '../outcome.ts';
import type { Runs } from '../runs.ts';
import type { Section } from '../study.ts';
import { errorRatio, listed, percent, VERDICTS } from '../wording.ts';
import { INDICATORS, SPLIT } from './design.ts';

type Splits = NonNullable<FitSummary['importance']>;

const SHOWN = 5;

/** The columns with the largest share of all the gain. */
function leaders(splits: Splits): { name: string; share: string }[] {
  const gains = splits.map(({ name, weight, gain }) => ({ name, total: weight > 0 ? weight * gain : 0 }));
  const all = gains.reduce((sum, { total }) => sum + total, 0);
  return gains
    .sort((a, b) => b.total - a.total)
    .slice(0, SHOWN)
    .map(({ name, total }) => ({ name, share: percent(total / all) }));
}

/** The model `trees` always learns the change, so trees on the price itself are made from the building blocks. */
async function splitsOnPrice(banks: Data): Promise<Splits> {
  const { columns } = await features(banks, { features: INDICATORS, asOf: SPLIT.from });
  const today = columns.map(({ values }) => values.slice(0, -1));
  const { importance } = boostedTrees(today, banks.series[0].values.slice(1, today[0].length + 1));
  return importance.map((splits, index) => ({ name: columns[index].name, ...splits }));
}

export async function treeImportance(runs: Runs, banks: Data): Promise<Section> {
  const options = { ...SPLIT, features: INDICATORS, importance: true, models: ['trees'] } as const;
  const { lastFit, point } = outcomeOf(await runs.backtest('trees', banks, options), 'trees');
  const [onPrice, onReturn] = [await splitsOnPrice(banks), lastFit?.importance ?? []].map(leaders);
  const first = onPrice.slice(0, 2).map(({ name, share }) => `${name} (${share} of the gain)`);
  return {
    title: 'Indicators, Fourier trends and tree importance',
    findings: [
      `Trees that learn tomorrow's price of GS lean most on ${listed(first)}.`,
      `Trees that learn its return do best on held-out rows after ${lastFit?.figures.bestRound ?? 0} rounds. Their error is ${errorRatio(point.skill)} the baseline's: ${VERDICTS[point.verdict]}.`,
    ],
    tables: [
      {
        title: 'Share of the gain on the training rows',
        head: ['For the price', 'Share', 'For the return', 'Share'],
        rows: onPrice.map(({ name, share }, rank) => {
          const other = onReturn.at(rank);
          return [name, share, other?.name ?? '', other?.share ?? ''];
        }),
      },
    ],
    runs: ['diagnosis', 'trees'],
  };
}
