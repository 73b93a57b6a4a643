import type { Predict } from '../options/settings.ts';
import { finite } from '../statistics/finite.ts';
import { finiteOrNull } from '../statistics/finite-or-null.ts';
import { mean } from '../statistics/mean.ts';
import { correlation, variance } from '../statistics/moments.ts';
import { nthLowest } from '../statistics/nth-lowest.ts';
import { range } from '../statistics/range.ts';
import { magnitude } from '../statistics/varies.ts';
import type { Figures } from './details.ts';
import { shareRight, shareUp } from './direction.ts';
import { meanAbsoluteError, meanSquaredError, percentErrors } from './errors.ts';
import type { Evidence } from './evidence.ts';
import { rocArea } from './roc.ts';

function errorFigures(
  { y, value }: Evidence,
  maseScale: number,
): Pick<Figures, 'mae' | 'mse' | 'rmse' | 'nrmse' | 'nmse' | 'mase'> {
  const [mae, mse] = [meanAbsoluteError(y, value), meanSquaredError(y, value)];
  return {
    mae: finiteOrNull(mae),
    mse: finiteOrNull(mse),
    rmse: finiteOrNull(Math.sqrt(mse)),
    nrmse: finiteOrNull(Math.sqrt(mse) / range(y)),
    nmse: finiteOrNull(mse / variance(y)),
    mase: finiteOrNull(mae / maseScale),
  };
}

function percentFigures({ y, value }: Evidence): Pick<Figures, 'mape' | 'smape' | 'mdape'> {
  const shares = percentErrors(y, value, 0);
  const mape = mean(shares);
  const middle = Number.isNaN(mape)
    ? NaN
    : (nthLowest(shares, (y.length - 1) >> 1) + nthLowest(shares, y.length >> 1)) / 2;
  return {
    mape: finiteOrNull(mape),
    smape: finiteOrNull(mean(percentErrors(y, value, 0.5))),
    mdape: finiteOrNull(middle),
  };
}

function directionFigures({
  move,
  call,
  ranking,
}: Evidence): Pick<Figures, 'directionAccuracy' | 'rises' | 'rocArea'> {
  return {
    directionAccuracy: magnitude(call) > 0 ? shareRight(move, call) : null,
    rises: finiteOrNull(shareUp(move)),
    rocArea: finiteOrNull(rocArea(move, ranking)),
  };
}

/** As in a verdict, a loss is averaged where it is defined. */
export function meanLoss(losses: Float64Array): number {
  const all = mean(losses);
  return Number.isFinite(all) ? all : mean(finite(losses));
}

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
    r2: finiteOrNull(1 - meanSquaredError(outcome, forecast) / meanSquaredError(outcome, naive)),
    ...directionFigures(evidence),
    pinball: finiteOrNull(meanLoss(evidence.pinball)),
    coverage80: finiteOrNull(mean(evidence.within80)),
    coverage95: finiteOrNull(mean(evidence.within95)),
    qlike: predict === 'volatility' ? loss : null,
  };
}
