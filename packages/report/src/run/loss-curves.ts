import { dot } from '@observablehq/plot';
import type { FitSummary } from '@tapecast/engine';
import { figure, type Panel } from '../charts/figure.ts';
import { COLOURS, lineOf, type Pen } from '../charts/pens.ts';
import { wholeTick } from '../charts/ticks.ts';
import type { Content } from '../page/html.ts';
import type { Run } from './run.ts';

const TRAINING: Pen = { label: 'Rows that it learned from', colour: COLOURS[0] };
const HELD_OUT: Pen = { label: 'Rows held out', colour: COLOURS[1] };
const BEST_EPOCH: Pen = { ...HELD_OUT, label: 'The pass that was kept', shape: 'dot' };
const MOST_MEMBERS = 5;

function marksOf({ curves, figures }: FitSummary): ReturnType<typeof lineOf> {
  const { training = [], heldOut = [] } = curves;
  const best = Object.entries(figures).find(([name]) => name === 'bestEpoch' || name === 'bestRound')?.[1];
  // The held-out loss is also measured before the first pass.
  const passes = Array.from({ length: Math.max(training.length + 1, heldOut.length) }, (_, pass) => pass);
  return [
    training.length === 1
      ? dot([[1, training[0]]], { fill: TRAINING.colour })
      : lineOf(passes.slice(1), training, TRAINING),
    lineOf(passes, heldOut, HELD_OUT),
    best === undefined ? null : dot([[best, heldOut[best]]], { fill: BEST_EPOCH.colour, r: 4.5 }),
  ];
}

export function lossCurves({ result, pens }: Run): Content {
  const panels = pens.flatMap(({ label }): Panel[] => {
    const fits = result.fits.filter(
      ({ model, curves }) => model === label && Object.values(curves).flat().some(Number.isFinite),
    );
    const cutoff = fits.at(-1)?.cutoff;
    if (cutoff === undefined) return [];
    const marks = fits
      .filter((fit) => fit.cutoff === cutoff)
      .slice(0, MOST_MEMBERS)
      .map(marksOf);
    const x = { tickFormat: wholeTick, tickSize: 0, label: 'Passes over the training rows' };
    return [{ caption: `${label}, as fitted on ${cutoff}`, plot: { x, y: { label: 'Loss' }, marks } }];
  });
  return figure({
    title: 'Loss curves',
    reading: 'Lower is better; once the held-out line stops falling, further training only memorises noise.',
    legend: [TRAINING, HELD_OUT, BEST_EPOCH],
    panels,
    notes: [
      `Each seed, up to ${MOST_MEMBERS}, has its own pair of lines. The two sets of rows are from different years, so compare their slopes and not their heights.`,
    ],
  });
}
