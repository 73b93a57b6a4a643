import { dot, line } from '@observablehq/plot';
import { figure, type Panel } from '../charts/figure.ts';
import { INK, levelAt, type Pen } from '../charts/pens.ts';
import { percentTick, wholeTick } from '../charts/ticks.ts';
import { onlyFirst } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';
import { detailsFor, testedHorizons, type Run } from './run.ts';

/** Each has two lines. */
const MOST_MODELS = 3;
const MOST_DOTS = 30;
const RANGES = [
  { figure: 'coverage80', name: '80%', claim: 0.8, opacity: 1 },
  { figure: 'coverage95', name: '95%', claim: 0.95, opacity: 0.45 },
] as const;

export function coverage(run: Run): Content {
  if (run.result.predict === 'direction') return null;
  const pens = run.pens.slice(0, MOST_MODELS);
  const panels = testedHorizons(run).flatMap(({ label, track }): Panel[] => {
    const byModel = pens.map((pen) => detailsFor(run, pen.label, track).years);
    const years = byModel[0].map(({ period }) => parseInt(period));
    if (years.length === 0) return [];
    const lines = RANGES.map(({ figure, opacity }) =>
      pens.map(({ colour }, index) => {
        const points = byModel[index].map((period, i) => [years[i], period[figure]]);
        return [
          line(points, { stroke: colour, opacity }),
          years.length <= MOST_DOTS ? dot(points, { fill: colour, opacity, r: 2.5 }) : null,
        ];
      }),
    );
    const x = { domain: [years[0] - 0.5, years[years.length - 1] + 0.5], tickFormat: wholeTick, tickSize: 0 };
    const marks = [levelAt(...RANGES.map(({ claim }) => claim)), lines];
    return [
      {
        caption: `${label} ahead`,
        plot: { height: 190, marginBottom: 28, x, y: { tickFormat: percentTick }, marks },
      },
    ];
  });
  return figure({
    title: 'Coverage: how often the ranges held, year by year',
    reading:
      'An honest range stays near its level line; below it the range was too narrow, and above it too wide.',
    legend: [
      ...pens.flatMap((pen) =>
        RANGES.map(({ name, opacity }): Pen => ({ ...pen, label: `${pen.label}, ${name} range`, opacity })),
      ),
      { label: 'What they claim: 80% and 95%', colour: INK, opacity: 0.55 },
    ],
    panels,
    notes: [
      'Far ahead, a year holds few separate outcomes, so it swings widely by chance.',
      onlyFirst(pens.length, run.models.length, 'models'),
    ],
  });
}
