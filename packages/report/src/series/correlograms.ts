import { areaY, ruleX } from '@observablehq/plot';
import type { SeriesDiagnosis } from '@tapecast/engine';
import { figure, type Panel } from '../charts/figure.ts';
import { COLOURS, GREY, horizontalRules, type Pen } from '../charts/pens.ts';
import { wholeTick } from '../charts/ticks.ts';
import { onlyFirst } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';

const MOST_LAGS = 400;
const CHANCE: Pen = {
  label: 'What chance gives 95 times in 100',
  colour: GREY,
  shape: 'area',
  opacity: 0.25,
};

function panelOf(caption: string, { values, band }: SeriesDiagnosis['level']['acf']): Panel {
  const lags = [...values.keys()].slice(1, MOST_LAGS + 1);
  const edges = [0.5, ...lags, lags.length + 0.5];
  const limits = edges.map((edge) => band[Math.min(Math.ceil(edge), lags.length)]);
  const marks = [
    areaY(edges, {
      x: edges,
      y1: limits.map((limit) => -limit),
      y2: limits,
      fill: CHANCE.colour,
      fillOpacity: CHANCE.opacity,
    }),
    ruleX(lags, {
      x: lags,
      y: lags.map((lag) => values[lag]),
      stroke: COLOURS[0],
      strokeWidth: Math.min(200 / lags.length, 5),
    }),
    horizontalRules(0),
  ];
  return {
    caption,
    plot: {
      height: 190,
      x: { label: 'Rows back', tickFormat: wholeTick, tickSize: 0, tickSpacing: 50 },
      marks,
    },
  };
}

export function correlograms({ level, changes, scale }: SeriesDiagnosis): Content {
  const panels = Object.entries({ [scale === 'log' ? 'returns' : 'changes']: changes, level }).flatMap(
    ([name, { acf, pacf }]) => [panelOf(`ACF of the ${name}`, acf), panelOf(`PACF of the ${name}`, pacf)],
  );
  return figure({
    title: 'ACF and PACF: does the past echo?',
    reading:
      'A bar that leaves the band means that a row resembles the one so many rows back; the PACF leaves out what the rows between explain.',
    legend: [CHANCE],
    panels,
    notes: [onlyFirst(MOST_LAGS, level.acf.values.length - 1, 'lags')],
  });
}
