import { line, plot } from '@observablehq/plot';
import type { Chart, Line } from '../study.ts';
import { document, element, type Element } from './element.ts';

const COLOURS = ['currentColor', '#2f7fe0', '#e0761a', '#17a077', '#8993a1'];

const drawing = (lines: Line[]): Element =>
  plot({
    document,
    width: 340,
    height: 230,
    marginLeft: 48,
    marginBottom: 36,
    style: { fontSize: '12px' },
    x: { label: null, tickSpacing: 70 },
    y: { label: null, grid: true, ticks: 5, tickFormat: ',~f' },
    marks: lines.map(({ points }, index) => line(points, { stroke: COLOURS[index], strokeWidth: 1.4 })),
  }) as Element;

export function figureOf({ title, panels }: Chart): Element {
  const keys = panels[0].lines.map(({ label }, index) =>
    element('span', [label], { style: `border-color: ${COLOURS[index]}` }),
  );
  const drawn = panels.map(({ caption, lines }) =>
    element('div', [element('h4', [caption]), drawing(lines)]),
  );
  return element('figure', [
    element('figcaption', [title]),
    element('div', keys, { class: 'legend' }),
    element('div', drawn, { class: 'panels' }),
  ]);
}
