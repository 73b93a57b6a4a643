import type { Predict } from '../options/settings.ts';
import { finite } from '../statistics/finite.ts';
import { finiteOrNull } from '../statistics/finite-or-null.ts';
import { mean } from '../statistics/mean.ts';
import { correlation, variance } from '../statistics/moments.ts';
import { nthLowest } from '../statistics/nth-lowest.ts';
import type { Figures } from './details.ts';
import type { Evidence } from './evidence.ts';
import { squaredErrors } from './losses.ts';
import { areaUnder, curveOf } from './roc.ts';

function errorFigures(
  { y, value }: Evidence,
  maseScale: number,
): Pick<Figures, 'mae' | 'mse' | 'rmse' | 'nrmse' | 'nmse' | 'mase'> {
  let [absolute, squared, low, high] = [0, 0, Infinity, -Infinity];
  for (let i = 0; i < y.length; i++) {
    const error = y[i] - value[i];
    absolute += Math.abs(error);
    squared += error * error;
    if (y[i] < low) low = y[i];
    if (y[i] > high) high = y[i];
  }
  const [mae, mse] = [absolute / y.length, squared / y.length];
  return {
    mae: finiteOrNull(mae),
    mse: finiteOrNull(mse),
    rmse: finiteOrNull(Math.sqrt(mse)),
    nrmse: finiteOrNull(Math.sqrt(mse) / (high - low)),
    nmse: finiteOrNull(mse / variance(y)),
    mase: finiteOrNull(mae / maseScale),
  };
}

function percentFigures({ y, value }: Evidence): Pick<Figures, 'mape' | 'smape' | 'mdape'> {
  const shares = new Float64Array(y.length);
  let symmetric = 0;
  for (let i = 0; i < y.length; i++) {
    const error = Math.abs(y[i] - value[i]);
    shares[i] = error === 0 ? 0 : (100 * error) / Math.abs(y[i]);
    if (error !== 0) symmetric += (200 * error) / (Math.abs(y[i]) + Math.abs(value[i]));
  }
  const mape = mean(shares);
  const middle = Number.isNaN(mape)
    ? NaN
    : (nthLowest(shares, (y.length - 1) >> 1) + nthLowest(shares, y.length >> 1)) / 2;
  return { mape: finiteOrNull(mape), smape: finiteOrNull(symmetric / y.length), mdape: finiteOrNull(middle) };
}

function directionFigures({
  move,
  call,
  ranking,
}: Evidence): Pick<Figures, 'directionAccuracy' | 'rises' | 'rocArea'> {
  let [hits, rises, takesSides] = [0, 0, false];
  for (let i = 0; i < move.length; i++) {
    hits += Number(move[i] > 0 === call[i] > 0);
    rises += Number(move[i] > 0);
    takesSides ||= call[i] !== 0;
  }
  const curve = curveOf(move, ranking);
  return {
    directionAccuracy: takesSides ? hits / move.length : null,
    rises: finiteOrNull(rises / move.length),
    rocArea: curve && areaUnder(curve),
  };
}

/** As in a verdict, a loss is averaged where it is defined. */
export const meanLoss = (losses: Float64Array): number => mean(finite(losses));

export function figuresOf(evidence: Evidence, predict: Predict, maseScale: number): Figures {
  const { y, value, outcome, forecast, naive } = evidence;
  const loss = finiteOrNull(meanLoss(evidence.pointLoss));
  // A return or a direction is often zero, so an error as a share of it means nothing.
  const isLevel = predict === 'price' || predict === 'volatility';
  const isChange = predict === 'price' || predict === 'return';
  return {
    outcomes: y.length,
    loss,
    ...errorFigures(evidence, maseScale),
    ...(isLevel ? percentFigures(evidence) : { mape: null, smape: null, mdape: null }),
    r: finiteOrNull(correlation(y, value)),
    rChanges: isChange ? finiteOrNull(correlation(outcome, forecast)) : null,
    r2: finiteOrNull(1 - mean(squaredErrors(outcome, forecast)) / mean(squaredErrors(outcome, naive))),
    ...directionFigures(evidence),
    pinball: finiteOrNull(meanLoss(evidence.pinball)),
    coverage80: finiteOrNull(mean(evidence.within80)),
    coverage95: finiteOrNull(mean(evidence.within95)),
    qlike: predict === 'volatility' ? loss : null,
  };
}
