// Runs in the reader's browser, after uPlot.
import type Plot from 'uplot';
import { percentTick, tick } from '../charts/ticks.ts';
import type { ZoomData } from './zoom-data.ts';

declare const uPlot: typeof Plot;

const FEWEST_ROWS = 5;

const part = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement;
const [root, holder] = [part('.zoom'), part('.zoom .plots')];
const chooser = part('.zoom select') as HTMLSelectElement;
const slider = part('.zoom input') as HTMLInputElement;
const { times, intraday, closeRows, pens, binary, horizons } = JSON.parse(
  part('.zoom script').textContent,
) as ZoomData;

let plots: Plot[] = [];
let [first, rows] = [0, 0];

/** A canvas knows no CSS variables. */
const resolved = (colour: string) => (): string =>
  getComputedStyle(root).getPropertyValue(colour.slice('var('.length, -1));

/** Shows so many rows about a middle one, as far as there are any. */
function show(middle: number, count: number): void {
  const known = horizons[chooser.selectedIndex][0].lines[0].length;
  rows = Math.min(Math.max(Math.round(count), FEWEST_ROWS), known);
  first = Math.min(Math.max(Math.round(middle - rows / 2), times.length - known), times.length - rows);
  Object.assign(slider, { min: times.length - known, max: times.length - rows, value: first });
  for (const plot of plots) plot.setScale('x', { min: first, max: first + rows - 1 });
}

function showSelected(plot: Plot): void {
  const { left, width } = plot.select;
  if (width === 0) return;
  const [from, to] = [plot.posToIdx(left), plot.posToIdx(left + width)];
  plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  show((from + to) / 2, to - from + 1);
}

const dateOf = (row: number): string =>
  new Date(1000 * times[row])
    .toISOString()
    .slice(0, intraday ? 19 : 10)
    .replace('T', ' ');

function plotOf({ caption, isShare, lines }: ZoomData['horizons'][number][number]): Plot {
  const format = isShare ? percentTick : tick;
  const axis = {
    stroke: resolved('var(--soft)'),
    grid: { stroke: resolved('var(--rule)'), width: 1 },
    ticks: { show: false },
  };
  holder.append(Object.assign(document.createElement('h4'), { textContent: caption }));
  const options: Plot.Options = {
    width: holder.clientWidth,
    height: 230,
    padding: [12, 40, 0, 0],
    // By row, so that a lag of one looks the same across a weekend.
    scales: { x: { time: false } },
    cursor: { drag: { setScale: false }, bind: { dblclick: () => null } },
    hooks: { setSelect: [showSelected] },
    axes: [
      {
        ...axis,
        size: 30,
        splits: ({ width }) => {
          const step = Math.ceil(rows / Math.floor(width / (intraday ? 135 : 115)));
          return Array.from(
            { length: Math.ceil(rows / step) },
            (_, i) => first + rows - 1 - i * step,
          ).reverse();
        },
        values: (_, splits) => splits.map((row) => (intraday ? dateOf(row).slice(5, 16) : dateOf(row))),
      },
      { ...axis, size: 58, values: (_, splits) => splits.map(format) },
    ],
    series: [
      { label: 'Date', value: (_, row: number | null) => (row === null ? '–' : dateOf(row)) },
      ...pens.map(({ label, colour }, index) => ({
        label,
        stroke: resolved(colour),
        width: index === 0 ? 2 : 1.5,
        value: (_: Plot, value: number | null) => (value === null ? '–' : format(value)),
        points: { fill: resolved(colour), size: 4, ...(binary && index === 0 && { show: true }) },
        ...(binary && index === 0 && { paths: () => null }),
      })),
    ],
  };
  const padded = lines.map((line) => [...Array<null>(times.length - line.length).fill(null), ...line]);
  return new uPlot(options, [[...times.keys()], ...padded], holder);
}

function redraw(): void {
  for (const plot of plots) plot.destroy();
  holder.replaceChildren();
  plots = horizons[chooser.selectedIndex].map(plotOf);
  show(first + rows / 2, rows);
}

root.hidden = false;
show(Infinity, closeRows);
redraw();
chooser.addEventListener('change', redraw);
matchMedia('screen and (prefers-color-scheme: dark)').addEventListener('change', redraw);
new ResizeObserver(() => {
  for (const plot of holder.clientWidth > 0 ? plots : [])
    plot.setSize({ width: holder.clientWidth, height: plot.height });
}).observe(part('.zoom .controls'));
slider.addEventListener('input', () => show(slider.valueAsNumber + rows / 2, rows));
for (const button of root.querySelectorAll('button'))
  button.addEventListener('click', () => show(first + rows / 2, rows * Number(button.dataset.factor)));
