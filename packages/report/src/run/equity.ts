import { equityCurves, type Performance } from '@tapecast/engine';
import { count, percent } from '@tapecast/words';
import { figure } from '../charts/figure.ts';
import { GREY, lineOf, thinningNote, WIDE_POINTS, type Pen } from '../charts/pens.ts';
import { logAxis } from '../charts/ticks.ts';
import { table } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';
import { detailsFor, forecastOf, testedHorizons, type Run } from './run.ts';

const HOLDING: Pen = { label: 'Buy and hold', colour: GREY, width: 2.5 };
const POINTS = WIDE_POINTS / 2;

const share = (value: number | null): string => (value === null ? '–' : value > 100 ? 'over 10,000%' : percent(value, 1));

const rowOf = (name: string, { yearlyReturn, worstDrawdown, timeInMarket, trades }: Performance): string[] => [
  name,
  share(yearlyReturn),
  share(worstDrawdown),
  percent(timeInMarket),
  count(trades),
];

export function equity(run: Run): Content {
  const shortest = testedHorizons(run).find(({ track }) => detailsFor(run, 'naive', track).trading);
  if (!shortest) return null;
  const { label, track } = shortest;
  const { times } = run.result.predictions;
  const accounts = run.pens.flatMap((pen) => {
    const { trading } = detailsFor(run, pen.label, track);
    const curves = equityCurves(track, forecastOf(track, pen.label), trading?.cost);
    return trading && curves ? { pen, trading, curves } : [];
  });
  const [{ trading, curves }] = accounts;
  const lines = [{ pen: HOLDING, values: curves.buyAndHold }, ...accounts.map(({ pen, curves }) => ({ pen, values: curves.rule }))];
  return [
    figure({
      title: 'Would trading on it have paid?',
      reading: `What 1 would have become, if held only while the forecast ${label} ahead said up, beside simply holding.`,
      legend: lines.map(({ pen }) => pen),
      panels: [
        {
          plot: {
            x: { type: 'utc' },
            y: logAxis(...lines.map(({ values }) => values)),
            marks: lines.map(({ pen, values }) => lineOf(times, values, pen, POINTS)),
          },
        },
      ],
      notes: [
        `Each trade is made a row after its forecast and costs ${percent(trading.cost / 10_000, 2)}; cash earns nothing. One path of the past is weak evidence, and sets no verdict.`,
        thinningNote(times.length, POINTS),
      ],
    }),
    table([
      ['', 'Return a year', 'Deepest fall', 'Time in the market', 'Trades'],
      ...accounts.map(({ pen, trading }) => rowOf(pen.label, trading.rule)),
      rowOf(HOLDING.label, trading.buyAndHold),
    ]),
  ];
}
