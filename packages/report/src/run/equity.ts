import { equityCurves } from '@tapecast/engine';
import { figure } from '../charts/figure.ts';
import { GREY, lineOf, thinningNote, WIDE_POINTS, type Pen } from '../charts/pens.ts';
import { logAxis } from '../charts/ticks.ts';
import { note, table } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';
import { detailsFor, forecastOf, testedHorizons, type Run } from './run.ts';
import { scoresAt } from './score-tables.ts';

const HOLDING: Pen = { label: 'Buy and hold', colour: GREY, width: 4, opacity: 0.55 };
const POINTS = WIDE_POINTS / 2;

export function equity(run: Run): Content {
  const shortest = testedHorizons(run).find(
    ({ predictions }) => detailsFor(run, 'naive', predictions).trading,
  );
  if (!shortest) return null;
  const { label, predictions, cutoffs: times } = shortest;
  const accounts = run.pens.flatMap((pen) => {
    const { trading } = detailsFor(run, pen.label, predictions);
    const curves = equityCurves(predictions, forecastOf(predictions, pen.label), trading?.cost);
    return curves ? { pen, curves } : [];
  });
  const [{ curves }] = accounts;
  const lines = [
    { pen: HOLDING, values: curves.buyAndHold },
    ...accounts.map(({ pen, curves }) => ({ pen, values: curves.rule })),
  ];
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
      notes: [thinningNote(times.length, POINTS)],
    }),
    scoresAt(run, [shortest]).trading.map(({ rows, paragraphs }) => [table(rows), paragraphs.map(note)]),
  ];
}
