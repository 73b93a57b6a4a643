import type { Importance } from '@tapecast/engine';
import { TARGET_IMPORTANCE } from '@tapecast/words';
import { bars } from '../charts/bars.ts';
import { figure } from '../charts/figure.ts';
import { COLOURS, type Pen } from '../charts/pens.ts';
import { note } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';
import { testedHorizons, type Run } from './run.ts';

const MOST_SHOWN = 10;
const FAINTEST = 1e-4;

const size = ({ point, interval }: Importance): number => Math.max(point, interval ?? -Infinity);

function ofModel(run: Run, model: string): Content {
  const own = run.result.importance.filter((entry) => entry.model === model);
  const ranged = own.some(({ interval }) => interval !== null);
  const byHorizon = testedHorizons(run)
    .map(({ label, predictions }) => ({
      label,
      entries: own.filter(({ horizon }) => horizon === predictions.horizon),
    }))
    .filter(({ entries }) => entries.length > 0);
  const charts = byHorizon.map(({ label, entries }) => {
    const shown = entries.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_SHOWN);
    const sets = [
      shown.map(({ point }) => point),
      ...(ranged ? [shown.map(({ interval }) => interval ?? NaN)] : []),
    ];
    return {
      label,
      sets,
      names: shown.map(({ name, kind }) => (kind === 'group' ? `${name} (group)` : name)),
    };
  });
  const all = charts.flatMap(({ sets }) => sets.flat());
  const panels = charts.map(({ label, names, sets }) => ({
    caption: `${label} ahead`,
    plot: bars(names, sets, all),
  }));
  return figure({
    title: `What mattered to ${model}?`,
    reading: `Each bar is how much the loss grew when a series was shuffled; near zero or below, it did not help. ${TARGET_IMPORTANCE}`,
    legend: [run.labels.subject, ...(ranged ? ['range'] : [])].map((part, index): Pen => ({
      label: `For the ${part}`,
      colour: COLOURS[index],
      shape: 'area',
    })),
    panels,
    notes: [
      all.some((share) => Math.abs(share) >= FAINTEST) ? '' : 'No series made a difference that can be seen.',
      byHorizon.some(({ entries }) => entries.length > MOST_SHOWN)
        ? `Only the ${MOST_SHOWN} largest are shown at each horizon.`
        : '',
    ],
  });
}

export function importance(run: Run): Content {
  const { importance, inputs } = run.result;
  if (importance.length > 0) return run.pens.map(({ label }) => ofModel(run, label));
  return (
    inputs.some(({ used }) => used) &&
    note('Run with --importance to see which inputs mattered at each horizon.')
  );
}
