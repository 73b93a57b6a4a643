import { line, ruleY, type Markish } from '@observablehq/plot';
import { thinned } from './thinned.ts';

/** How something is drawn, and named in a legend. */
export interface Pen {
  label: string;
  colour: string;
  shape?: 'dashed' | 'area' | 'dot';
  opacity?: number;
  width?: number;
}

export const COLOURS = Array.from({ length: 10 }, (_, index) => `var(--c${index})`);
export const [INK, GREY] = ['var(--ink)', 'var(--grey)'];

/** The most points of a line in half the page's width, and across all of it. */
export const [PANEL_POINTS, WIDE_POINTS] = [300, 1000];

export const lineOf = (
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  pen: Pen,
  most = PANEL_POINTS,
): Markish =>
  line(thinned(xs, ys, most), {
    stroke: pen.colour,
    strokeWidth: pen.width ?? 1.5,
    strokeOpacity: pen.opacity,
    strokeDasharray: pen.shape === 'dashed' ? '4 4' : undefined,
  });

/** A level to measure against. */
export const horizontalRules = (...heights: number[]): Markish =>
  ruleY(heights, { stroke: INK, strokeOpacity: 0.55 });

export const thinningNote = (points: number, most: number): string =>
  points > most ? 'Long lines are thinned to the highest and lowest value of each short stretch.' : '';

export const overlapNote = (pens: Pen[]): string =>
  pens.length > 1 ? 'Where models agree, the line of the last hides the others.' : '';
