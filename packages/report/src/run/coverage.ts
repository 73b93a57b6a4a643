import { dot, line } from '@observablehq/plot';
import { intervalLevelsOf } from '@tapecast/engine';
import { hasIntervals, levelsInWords } from '@tapecast/words';
import { figure, type Panel } from '../charts/figure.ts';
import { INK, horizontalRules, type Pen } from '../charts/pens.ts';
import { percentTick, wholeTick } from '../charts/ticks.ts';
import { onlyFirst } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';
import { detailsFor, testedHorizons, type Run } from './run.ts';

/** Each has a line for each interval. */
const MOST_MODELS = 3;
const MOST_DOTS = 30;

export function coverage(run: Run): Content {
  if (!hasIntervals(run.result.predict)) return null;
  const intervalLevels = intervalLevelsOf(run.result);
  const ranges = intervalLevels.map((level, i) => ({
    figure: `coverage${level}` as const,
    name: `${level}%`,
    claim: level / 100,
    opacity: i === 0 ? 1 : 0.45 ** (i / (intervalLevels.length - 1)),
  }));
  const pens = run.pens.slice(0, MOST_MODELS);
  const panels = testedHorizons(run).flatMap(({ label, predictions }): Panel[] => {
    const byModel = pens.map((pen) => detailsFor(run, pen.label, predictions).years);
    const years = byModel[0].map(({ period }) => parseInt(period));
    if (years.length === 0) return [];
    const lines = ranges.map(({ figure, opacity }) =>
      pens.map(({ colour }, index) => {
        const points = byModel[index].map((period, i) => [years[i], period[figure]]);
        return [
          line(points, { stroke: colour, opacity }),
          years.length <= MOST_DOTS ? dot(points, { fill: colour, opacity, r: 2.5 }) : null,
        ];
      }),
    );
    const x = { domain: [years[0] - 0.5, years[years.length - 1] + 0.5], tickFormat: wholeTick, tickSize: 0 };
    const marks = [horizontalRules(...ranges.map(({ claim }) => claim)), lines];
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
        ranges.map(({ name, opacity }): Pen => ({ ...pen, label: `${pen.label}, ${name} range`, opacity })),
      ),
      { label: `What they claim: ${levelsInWords(intervalLevels)}`, colour: INK, opacity: 0.55 },
    ],
    panels,
    notes: [
      'Far ahead, a year holds few separate outcomes, so it swings widely by chance.',
      onlyFirst(pens.length, run.models.length, 'models'),
    ],
  });
}
