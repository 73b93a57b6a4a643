import type { BacktestResult, Span } from '@tapecast/sdk';
import { plural } from './text.ts';

const UNITS: Record<string, string> = { d: 'day', w: 'week', m: 'month', y: 'year' };
const MOST_SHOWN = 12;

export const spanInWords = (span: Span): string => plural(parseInt(span), UNITS[span.slice(-1)]);

/** The horizons that fit on the screen, in words, by their rows. Of a long path: the named ones and its ends. */
export function shownHorizons({ horizons }: Pick<BacktestResult, 'horizons'>): Map<number, string> {
  const shown = horizons.filter(
    ({ span }, i) => horizons.length <= MOST_SHOWN || span || i === 0 || i === horizons.length - 1,
  );
  return new Map(shown.map(({ rows, span }) => [rows, span ? spanInWords(span) : plural(rows, 'row')]));
}
