import { rolling, type RollingStat } from '../../numeric/kernels/rolling.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';
import type { Feature } from '../core/feature.ts';

const over = (stat: RollingStat, window: number, values: Float64Array): Float64Array =>
  rolling(values, { window, stats: [stat] })[stat];

function relativeStrength(changes: Float64Array): Float64Array {
  const sizes = over('wilder', 14, changes.map(Math.abs));
  return over('wilder', 14, changes).map((net, row) => (sizes[row] === 0 ? 0 : 50 * (1 + net / sizes[row])));
}

/** A row without a high and a low has only its close. */
function trueRanges({ values, high = values, low = values }: Series): Float64Array {
  return values.map((close, row) => {
    const [top, bottom] = Number.isNaN(high[row] + low[row]) ? [close, close] : [high[row], low[row]];
    return Math.max(top, values[row - 1]) - Math.min(bottom, values[row - 1]);
  });
}

function ofVolume(volume: Float64Array, changes: Float64Array): Record<string, Float64Array> {
  const usual = over('mean', 21, volume);
  let balance = 0;
  return {
    obv: volume.map(
      (traded, row) => (balance += (row === 0 ? traded : Math.sign(changes[row]) * traded) || 0),
    ),
    volumeRatio: volume.map((traded, row) => traded / usual[row]),
  };
}

export const technical: Feature = {
  of: 'every',
  about:
    'As in TA-Lib: maN, emaN, rsi14, atr14 and obv. macd = ema12 − ema26, and macdSignal is its ema9. std20 is the sample ' +
    'deviation, and the bands are ma21 ± 2·std20. volumeRatio is the volume over its 21-row mean.',
  compute(series) {
    const { values, volume } = series;
    const changes = rowChanges(values);
    const [ma21, std20] = [over('mean', 21, values), over('std', 20, values)];
    const [ema12, ema26] = [over('ema', 12, values), over('ema', 26, values)];
    const macd = ema12.map((fast, row) => fast - ema26[row]);
    return {
      ma7: over('mean', 7, values),
      ma21,
      ema12,
      ema26,
      macd,
      macdSignal: over('ema', 9, macd),
      std20,
      upperBand: ma21.map((middle, row) => middle + 2 * std20[row]),
      lowerBand: ma21.map((middle, row) => middle - 2 * std20[row]),
      rsi14: relativeStrength(changes),
      atr14: over('wilder', 14, trueRanges(series)),
      ...(volume && ofVolume(volume, changes)),
    };
  },
};
