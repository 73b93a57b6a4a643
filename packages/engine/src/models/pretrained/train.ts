import { network } from '../../numeric/kernels/network.ts';
import { createRandom, deriveSeed, type Random } from '../../numeric/random.ts';
import { cumulativeSums } from '../../numeric/statistics/cumulative-sums.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { forwardChanges } from '../../series/outcomes.ts';
import { before } from '../../series/revisions.ts';
import { bridgedLevels, positiveRows, rowChanges } from '../../series/scale.ts';
import { screenOf } from '../../series/screen.ts';
import { sliceSeries, type Series } from '../../series/series.ts';
import { spacingOf } from '../../series/spacing.ts';
import { trendOf } from '../core/unconditional.ts';
import { HORIZONS, lossInto, OUTPUTS, PER_HORIZON } from './head.ts';
import { INPUTS, inputsOf, type Inputs } from './inputs.ts';
import { SHAPE, type WeightSet } from './vintages.ts';

/** A series to learn from, and how often its rows are drawn beside those of others. */
export interface CorpusSeries {
  series: Series;
  weight: number;
}

export const TRAINING = {
  steps: 2000,
  members: 2,
  rate: 0.004,
  decay: 0.3,
  dropout: 0.1,
  batch: 32,
  rows: 128,
  warmUp: 12,
  listings: 0.12,
};

/** A run of rows with their inputs, and what their outcomes are made of. */
interface Stretch extends Inputs {
  levels: Float64Array;
  /** The running sum of the squared changes. */
  squares: Float64Array;
  /** By horizon: the centre that a forecast would have. */
  trends: number[];
  weight: number;
}

/** Of a series, each of which poses as a new listing. */
const LISTINGS = { count: 4, rows: 256 };
/** Of the series: those that lose their bars, their volume, and the unit of their changes. */
const STRIPPED = { bars: 0.2, volume: 0.25, unit: 0.05 };

function stretchOf(series: Series, weight: number, random: Random): Stretch {
  const draw = random.uniform();
  const seen = {
    ...series,
    ...(draw < STRIPPED.bars && { open: undefined, high: undefined, low: undefined }),
    ...(draw < STRIPPED.volume && { volume: undefined }),
  };
  const levels = bridgedLevels(series, 'log');
  const changes = rowChanges(levels).fill(0, 0, 1);
  return {
    ...inputsOf(seen, levels, draw < STRIPPED.unit ? 'difference' : 'log'),
    levels,
    squares: cumulativeSums(squares(changes)),
    trends: HORIZONS.map((horizon) => trendOf(forwardChanges(levels, horizon), horizon, series) || 0),
    weight,
  };
}

/** The rows before `end`, screened as they were then, whole and as new listings. */
function stretchesOf(
  corpus: CorpusSeries[],
  end: number,
  { rows, listings }: typeof TRAINING,
  random: Random,
): Stretch[] {
  return corpus.flatMap(({ series: whole, weight }) => {
    const known = before(whole, end);
    const count = known.times.length;
    if (count < LISTINGS.rows) return [];
    const { series } = screenOf(known, spacingOf(known.times));
    if (positiveRows(series.values) < count) return [];
    const listed = Array.from({ length: LISTINGS.count }, () => {
      const start = Math.floor(random.uniform() * (count - LISTINGS.rows));
      const part = sliceSeries(series, start, start + LISTINGS.rows + rows);
      return stretchOf(part, (weight * count * listings) / LISTINGS.count, random);
    });
    return [stretchOf(series, weight * count, random), ...listed];
  });
}

/** Replaces the outputs of one sequence with the gradient of their loss. */
function sequenceGradient(
  outputs: Float32Array,
  stretch: Stretch,
  start: number,
  warmUp: number,
  share: number,
): void {
  const { levels, squares: sums, variances, trends } = stretch;
  for (let at = 0, row = start; at < outputs.length; row++) {
    for (let index = 0; index < HORIZONS.length; index++, at += PER_HORIZON) {
      const [horizon, end] = [HORIZONS[index], row + HORIZONS[index]];
      const unit = horizon * variances[row];
      if (row < start + warmUp || end >= levels.length || unit === 0) outputs.fill(0, at, at + PER_HORIZON);
      else {
        const change = (levels[end] - levels[row] - trends[index]) / Math.sqrt(unit);
        lossInto(outputs, at, index, change, (sums[end] - sums[row]) / unit, share);
      }
    }
  }
}

function trainMember(stretches: Stretch[], settings: typeof TRAINING, seed: number): Float32Array {
  const { steps, rate, decay, dropout, batch, rows, warmUp } = settings;
  const random = createRandom(seed);
  const totals = cumulativeSums(Float64Array.from(stretches, ({ weight }) => weight));
  const net = network({
    ...SHAPE,
    seed,
    head: 'zero',
    dropout,
    optimiser: { rate, weightDecay: decay, clip: 1 },
  });
  const x = new Float32Array(batch * rows * INPUTS);
  for (let step = 0; step < steps; step++) {
    const drawn = Array.from({ length: batch }, (_, sample) => {
      const stretch = stretches[rowsBefore(totals, random.uniform() * totals[totals.length - 1])];
      // Starts beyond either end are moved to it, so that the first and last rows are drawn as often as others.
      const last = stretch.levels.length - rows;
      const start = Math.max(0, Math.min(Math.floor(random.uniform() * (last + 1.5 * rows)) - rows, last));
      x.set(stretch.inputs.subarray(start * INPUTS, (start + rows) * INPUTS), sample * rows * INPUTS);
      return { stretch, start };
    });
    const outputs = net.forward(x, { steps: rows });
    drawn.forEach(({ stretch, start }, sample) => {
      const own = outputs.subarray(sample * rows * OUTPUTS, (sample + 1) * rows * OUTPUTS);
      sequenceGradient(own, stretch, start, warmUp, 1 / (batch * rows));
    });
    net.backward(outputs);
    // One cycle: up over the first tenth, then down to nothing.
    const progress = (step + 0.5) / steps;
    net.update(rate * Math.min(10 * progress, (1 + Math.cos(Math.PI * progress)) / 2));
  }
  const weights = net.weights();
  net.dispose();
  return weights;
}

/** The day after each vintage's last. The corpus ends in August 2024. */
export const VINTAGE_ENDS = ['1997', '2002', '2006', '2010', '2014', '2018', '2021', '2024-09'].map(
  Date.parse,
);

/** Trains one vintage, on nothing dated at or after `end`. */
export function pretrain(corpus: CorpusSeries[], end: number, seed: number, settings = TRAINING): WeightSet {
  const stretches = stretchesOf(corpus, end, settings, createRandom(deriveSeed(seed, end)));
  return {
    end,
    members: Array.from({ length: settings.members }, (_, member) =>
      trainMember(stretches, settings, deriveSeed(seed, end, member)),
    ),
  };
}
