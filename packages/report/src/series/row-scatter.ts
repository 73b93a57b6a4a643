import { dot, frame, type PlotOptions } from '@observablehq/plot';
import { median, rowMapsOf, TARGETS, type Predict, type Selected } from '@tapecast/engine';
import { count, percent } from '@tapecast/words';
import { figure } from '../charts/figure.ts';
import { COLOURS, type Pen } from '../charts/pens.ts';
import type { Content } from '../page/html.ts';

export function rowScatter({ table, outcome }: Selected, predict: Predict): Content {
  const { values } = outcome();
  const maps = rowMapsOf(
    table.map((column) => column.values),
    values.length,
  );
  if (!maps) return null;
  const {
    noChange,
    labels: { sides: labels },
  } = TARGETS[predict];
  const threshold = noChange ? 0 : median(values);
  const pens = labels.map((label, i): Pen => ({ label, colour: COLOURS[i], shape: 'dot' }));
  const fill = maps.rows.map((row) => pens[values[row] > threshold ? 0 : 1].colour);
  const scatter = ([x, y]: Float64Array[]): PlotOptions => ({
    height: 320,
    marginLeft: 1,
    marginRight: 1,
    marginBottom: 4,
    inset: 10,
    x: { axis: null },
    y: { axis: null, grid: false },
    marks: [frame({ stroke: 'var(--rule)' }), dot(maps.rows, { x, y, fill, r: 2.8, fillOpacity: 0.75 })],
  });
  return figure({
    title: 'Do like rows have like outcomes?',
    reading:
      'Each dot is a row, placed near those with similar features; if the colours are well mixed, the features say little about what follows.',
    legend: pens,
    panels: [
      {
        caption: `PCA: two directions with ${percent(maps.shares[0] + maps.shares[1])} of the variance`,
        plot: scatter(maps.pca),
      },
      { caption: 't-SNE: only nearness has a meaning', plot: scatter(maps.tsne) },
    ],
    notes: [
      maps.rows.length < values.length
        ? `These are ${count(maps.rows.length)} evenly spaced rows of ${count(values.length)}.`
        : '',
    ],
  });
}
