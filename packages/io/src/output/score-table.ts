import {
  levelsKeyed,
  type BacktestResult,
  type Details,
  type Performance,
  type Score,
} from '@tapecast/engine';
import { textCell } from './csv.ts';
import { HORIZON, numberColumn, numberField, TEXT } from './parquet.ts';

type Numbers = Partial<Record<string, number | null>>;

/** A row for each model, horizon and period. NaN is an empty cell. */
interface ScoreTable {
  texts: [name: string, values: string[]][];
  numbers: [name: string, values: number[]][];
}

const PERFORMANCE: (keyof Performance)[] = [
  'totalReturn',
  'yearlyReturn',
  'volatility',
  'sharpe',
  'worstDrawdown',
  'trades',
  'timeInMarket',
];

/** What is known of the whole test alone. Every name is there, so that the columns are always the same. */
function wholeTest({ tests, training, trading }: Details): Numbers {
  const of = (side: 'rule' | 'buyAndHold'): Numbers =>
    Object.fromEntries(PERFORMANCE.map((name) => [`${side}-${name}`, trading?.[side][name]]));
  return {
    clarkWest: tests?.clarkWest,
    pesaranTimmermann: tests?.pesaranTimmermann,
    'confidenceSet-point': tests?.confidenceSet.point?.p,
    'confidenceSet-interval': tests?.confidenceSet.interval?.p,
    trainingLoss: training?.trainingLoss,
    trainingSkill: training?.trainingSkill,
    testSkill: training?.testSkill,
    gap: training?.gap,
    ...of('rule'),
    ...of('buyAndHold'),
  };
}

/** For each range that has a coverage, the shares of the outcomes below it and above it. */
const missesOf = ({ overall }: Details, interval?: Score['interval']): Numbers =>
  Object.fromEntries(
    levelsKeyed(overall, 'coverage').flatMap((level) =>
      ([`below${level}`, `above${level}`] as const).map((name) => [name, interval?.[name]]),
    ),
  );

export type Scored = Pick<BacktestResult, 'details' | 'scores'>;

function scoreTable({ details, scores }: Scored): ScoreTable {
  const keyOf = ({ series, model, horizon }: Details | Score): string =>
    JSON.stringify([series, model, horizon]);
  const intervals = new Map(scores.map((score) => [keyOf(score), score.interval]));
  const rows = details.flatMap((entry): { texts: string[]; numbers: Numbers }[] => {
    const { series, model, horizon, overall, years, regimes } = entry;
    const misses = missesOf(entry, intervals.get(keyOf(entry)));
    return [{ period: 'all', ...overall, ...wholeTest(entry), ...misses }, ...years, ...regimes].map(
      ({ period, ...figures }) => ({
        texts: [series, model, period],
        numbers: { horizon, ...figures },
      }),
    );
  });
  return {
    texts: ['unique_id', 'model', 'period'].map((name, i) => [name, rows.map(({ texts }) => texts[i])]),
    numbers: Object.keys(rows.at(0)?.numbers ?? {}).map((name) => [
      name,
      rows.map(({ numbers }) => numbers[name] ?? NaN),
    ]),
  };
}

export function scoresAsCsv(result: Scored): string {
  const { texts, numbers } = scoreTable(result);
  const columns = [
    ...texts.map(([name, values]) => [name, ...values.map(textCell)]),
    ...numbers.map(([name, values]) => [
      name,
      ...values.map((value) => (Number.isNaN(value) ? '' : `${value}`)),
    ]),
  ];
  return columns[0].map((_, row) => `${columns.map((cells) => cells[row]).join(',')}\n`).join('');
}

export async function scoresAsParquet(result: Scored): Promise<Uint8Array> {
  const { parquetWriteBuffer } = await import('hyparquet-writer');
  const { texts, numbers } = scoreTable(result);
  const schema = [
    { name: 'root', num_children: texts.length + numbers.length },
    ...texts.map(([name]) => ({ name, ...TEXT })),
    ...numbers.map(([name]) => (name === 'horizon' ? HORIZON : numberField(name))),
  ];
  const columnData = [
    ...texts.map(([name, data]) => ({ name, data })),
    ...numbers.map(([name, values]) => numberColumn(name, values)),
  ];
  return new Uint8Array(parquetWriteBuffer({ schema, columnData }));
}
