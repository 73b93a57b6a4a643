import { badOption } from '../numeric/error.ts';
import { describeSpacing, type Spacing } from './spacing.ts';
import { isClockSpan, rowsIn, type Span } from './span.ts';

export interface Horizon {
  rows: number;
  /** The span that it stands for, if it was named as one. */
  span?: Span;
}

const DEFAULT_SPANS: Span[] = ['1d', '1w', '1m', '1y'];
/** A default horizon must fit about twice into the first fold's training rows. */
const FEWEST_FITS = 1.9;

/** The next row, and the usual spans that the models have rows for. They depend on the first fold alone, so that a new row changes no earlier forecast. */
export function defaultHorizons(
  spacing: Spacing,
  trainingRows: number,
  fewestRows: (horizon: number) => number = () => 0,
): Horizon[] {
  const spans = DEFAULT_SPANS.filter((span) => {
    const rows = rowsIn(span, spacing);
    return rows >= 1 && Math.max(rows * FEWEST_FITS, fewestRows(Math.round(rows))) <= trainingRows;
  });
  return resolveHorizons([1, ...spans], spacing);
}

/** In rows, rising, each once. */
export function resolveHorizons(asked: (Span | number)[], spacing: Spacing): Horizon[] {
  const horizons = asked.map((span): Horizon => {
    if (typeof span === 'number') return { rows: span };
    const rows = rowsIn(span, spacing);
    // Months differ in length, so a calendar span may round up to one row. 12h must not pass for a day.
    if (rows >= (isClockSpan(span) ? 1 : 0.5)) return { rows: Math.round(rows), span };
    throw badOption(
      `\`horizons: ${span}\` is shorter than one row of this ${describeSpacing(spacing)} series. Give a longer one, or a number of rows.`,
    );
  });
  return [...new Map(horizons.map((horizon) => [horizon.rows, horizon])).values()].sort(
    (a, b) => a.rows - b.rows,
  );
}

/** Every step up to the longest horizon. */
export function wholePath(horizons: Horizon[]): Horizon[] {
  const path = Array.from({ length: horizons[horizons.length - 1].rows }, (_, i): Horizon => ({
    rows: i + 1,
  }));
  for (const horizon of horizons) path[horizon.rows - 1] = horizon;
  return path;
}
