import { rocCurve } from '@tapecast/engine';
import { figure, type Panel } from '../charts/figure.ts';
import { GREY, lineOf, type Pen } from '../charts/pens.ts';
import { percentTick } from '../charts/ticks.ts';
import type { Content } from '../page/html.ts';
import { detailsFor, forecastOf, testedHorizons, type Run } from './run.ts';

const COIN: Pen = { label: 'A coin toss', colour: GREY, shape: 'dashed' };
const POINTS = 120;

export function roc(run: Run): Content {
  const panels = testedHorizons(run).flatMap(({ label, predictions }): Panel[] => {
    const lines = run.pens.flatMap((pen) => {
      const curve = rocCurve(predictions, forecastOf(predictions, pen.label));
      return curve ? [lineOf(curve.falsePositiveRates, curve.truePositiveRates, pen, POINTS)] : [];
    });
    if (lines.length === 0) return [];
    const [{ label: lead }] = run.pens;
    const area = detailsFor(run, lead, predictions).overall.rocArea;
    return [
      {
        caption: `${label} ahead${area === null ? '' : `: the area under ${lead} is ${area.toFixed(2)}`}`,
        wide: false,
        plot: {
          height: 260,
          marginRight: 24,
          x: { tickFormat: percentTick, label: 'Falls wrongly called as rises' },
          y: { tickFormat: percentTick, label: 'Rises called' },
          marks: [lineOf([0, 1], [0, 1], COIN), lines],
        },
      },
    ];
  });
  return figure({
    title: 'ROC: can it tell a rise from a fall?',
    reading:
      'The more a curve bows above the diagonal, the better; the area under it is 0.5 for a coin toss and 1 for a perfect forecast.',
    legend: [...run.pens, COIN],
    panels,
  });
}
