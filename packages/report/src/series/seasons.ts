import { line, text, type PlotOptions } from '@observablehq/plot';
import { cyclesOf, type Series, type SeriesDiagnosis } from '@tapecast/engine';
import { plural } from '@tapecast/words';
import { figure } from '../charts/figure.ts';
import { COLOURS, GREY, horizontalRules, lineOf, PANEL_POINTS, type Pen } from '../charts/pens.ts';
import { thinned, type Point } from '../charts/thinned.ts';
import { percentTick, tick } from '../charts/ticks.ts';
import type { Content } from '../page/html.ts';

const AVERAGE: Pen = { label: 'The average of all cycles', colour: COLOURS[0], width: 3 };
const HEIGHT = 310;
/** Of the polar plot: the radii of the lowest value and of the labels, where the highest value has 1. */
const [HUB, RIM] = [0.2, 1.17];

type Lines = { values: number[]; pen: Pen }[];

const brief = (label: string): string =>
  label.replace(/^row (\d+).*/, '$1').replace(/^([A-Z][a-z]{2})[a-z]+/, '$1');

const placesAmong = (labels: string[], most: number): number[] =>
  [...labels.keys()].filter((place) => place % Math.ceil(labels.length / most) === 0);

function polar(lines: Lines, labels: string[], width: number): PlotOptions {
  const known = lines.flatMap(({ values }) => values).filter(Number.isFinite);
  const [low, high] = [Math.min, Math.max].map((pick) => known.reduce((a, b) => pick(a, b), 0));
  const radiusOf = (value: number): number => HUB + ((1 - HUB) * (value - low)) / (high - low || 1);
  const at = (place: number, radius: number): Point => {
    const angle = (2 * Math.PI * place) / labels.length;
    return [radius * Math.sin(angle), radius * Math.cos(angle)];
  };
  const ring = (radius: number): Point[] =>
    Array.from({ length: 73 }, (_, i) => at((i * labels.length) / 72, radius));
  const places = placesAmong(labels, 12);
  const side = (width - HEIGHT) / 2;
  const scale = { domain: [-RIM - 0.08, RIM + 0.08], axis: null, grid: false };
  return {
    ...{
      height: HEIGHT,
      marginTop: 0,
      marginBottom: 0,
      marginLeft: side,
      marginRight: side,
      x: scale,
      y: scale,
    },
    marks: [
      [ring(1), ...places.map((place) => [at(place, 0), at(place, 1)])].map((points) =>
        line(points, { stroke: 'var(--rule)', strokeWidth: 1 }),
      ),
      line(ring(radiusOf(0)), { stroke: 'var(--ink)', strokeOpacity: 0.55, strokeWidth: 1 }),
      lines.map(({ values, pen }) => {
        const closed = pen === AVERAGE ? [...values, values[0]] : values;
        const points = thinned([...closed.keys()], closed, PANEL_POINTS).map(([place, value]) =>
          at(place, radiusOf(value)),
        );
        return line(points, { stroke: pen.colour, strokeWidth: pen.width, strokeOpacity: pen.opacity });
      }),
      text(
        places.map((place) => at(place, RIM)),
        { text: places.map((place) => brief(labels[place])) },
      ),
    ],
  };
}

export function seasons(series: Series, diagnosis: SeriesDiagnosis): Content {
  const cycles = cyclesOf(series, diagnosis);
  if (!cycles) return null;
  const { labels, average, recent, monthly } = cycles;
  const single: Pen = {
    label: `Each of the last ${plural(recent.length, 'cycle')}`,
    colour: GREY,
    width: 1,
    opacity: 0.7,
  };
  const lines = [...recent.map((values) => ({ values, pen: single })), { values: average, pen: AVERAGE }].map(
    ({ values, pen }) => ({ values: diagnosis.scale === 'log' ? values.map(Math.expm1) : values, pen }),
  );
  const linear: PlotOptions = {
    height: HEIGHT,
    x: { ticks: placesAmong(labels, 7), tickFormat: (place: number) => brief(labels[place]) },
    y: {
      tickFormat: diagnosis.scale === 'log' ? percentTick : tick,
      label: `Above or below the trend${diagnosis.scale === 'sqrt' ? ', in square roots' : ''}`,
    },
    marks: [horizontalRules(0), lines.map(({ values, pen }) => lineOf([...labels.keys()], values, pen))],
  };
  return figure({
    title: 'Seasonal plots',
    reading:
      'There is a season if the thin lines share the shape of the thick one; on the dial, further out is higher and the inner ring is the trend.',
    legend: [single, AVERAGE],
    panels: [
      { caption: 'Along the cycle', plot: linear },
      { caption: 'Around the cycle', plot: (width) => polar(lines, labels, width) },
    ],
    notes: [
      monthly
        ? 'These are the ends of the months, year by year. No test was run on them.'
        : diagnosis.season.meaning,
    ],
  });
}
