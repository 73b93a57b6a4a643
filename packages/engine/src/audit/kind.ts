import { TapecastError } from '../error.ts';
import type { Predict } from '../options/settings.ts';
import { finite } from '../statistics/finite.ts';
import { magnitude } from '../statistics/varies.ts';
import type { GivenPredictions, GivenSeries } from './given.ts';

/** Returns over h rows change their sign on about 0.45 / √h of the rows, and a price that crosses zero on far fewer. */
const FEWEST_FLIPS = 0.15;

/** Our own `naive` is ½, zero, or the value at the cutoff, unless it is a volatility. */
function ownKind({ ds, cutoffs = ds, y, baselines: [{ value }] }: GivenSeries): Predict {
  if (value.every((guess) => guess === 0.5)) return 'direction';
  if (value.every((guess) => guess === 0)) return 'return';
  const outcomes = new Map(Array.from(ds, (time, row) => [time, y[row]]));
  return value.every((guess, row) => (outcomes.get(cutoffs[row]) ?? guess) === guess)
    ? 'price'
    : 'volatility';
}

function flipsLikeReturns(series: GivenSeries[], horizon: number): boolean {
  let [flips, rows] = [0, 0];
  for (const { y } of series) {
    for (let row = 1; row < y.length; row++) flips += Number(y[row] * y[row - 1] < 0);
    rows += y.length;
  }
  return flips >= Math.max((FEWEST_FLIPS * rows) / Math.sqrt(horizon), 2);
}

const isBinary = ({ y }: GivenSeries): boolean => finite(y).every((value) => [-1, 0, 1].includes(value));

/** What the outcomes are. Returns that were judged as prices would flatter any model, so a doubt is an error. */
export function kindOf(
  { source, actual, series }: GivenPredictions,
  asked: Predict | undefined,
  horizon: number,
  notes: string[],
): Predict {
  if (series[0].baselines.length > 0) return asked ?? ownKind(series[0]);
  if (asked === 'volatility')
    throw new TapecastError(
      'bad-option',
      "--predict volatility can be audited only in tapecast's own predictions.",
    );
  if (asked === 'direction' && !series.every(isBinary))
    throw new TapecastError(
      'bad-option',
      `--predict direction needs 1 for a rise and 0 otherwise in ${actual}, but ${source} has other values.`,
    );
  if (asked) return asked;
  if (series.every(isBinary)) {
    notes.push(
      `${actual} holds only rises and falls, so the predictions are taken as chances of a rise (--predict).`,
    );
    return 'direction';
  }
  if (!flipsLikeReturns(series, horizon)) return 'price';
  if (series.every(({ y }) => magnitude(y) < 1)) {
    notes.push(
      `${actual} moves about zero, so it is taken as returns. If it is a level, give --predict price.`,
    );
    return 'return';
  }
  throw new TapecastError(
    'ambiguous',
    `${source}: ${actual} moves about zero, so it could be returns in percent or a level. Say which with --predict return or --predict price.`,
  );
}
