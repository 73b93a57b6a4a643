import { finiteOrNull } from '../numeric/statistics/finite.ts';
import { mean } from '../numeric/statistics/mean.ts';
import { variance } from '../numeric/statistics/moments.ts';
import { DAY } from '../series/dates.ts';
import { DAYS_PER_YEAR } from '../series/spacing.ts';
import type { Performance, Trading } from './details.ts';
import { signedMoves } from './direction.ts';
import type { HorizonPredictions, ModelPredictions } from './predictions.ts';
import { TARGETS } from './targets/registry.ts';

/** In basis points a trade: about the spread and fees of a liquid stock. */
export const DEFAULT_COST = 5;

/** What 1 at the first cutoff is worth at each, after costs. */
export interface EquityCurves {
  rule: Float64Array;
  buyAndHold: Float64Array;
}

interface Account {
  equity: Float64Array;
  trades: number;
  rowsHeld: number;
}

/** A forecast is made from its cutoff's close, which is then past, so it is traded at the next one. */
function trade(prices: Float64Array, signal: Float64Array, cost: number): Account {
  const equity = new Float64Array(prices.length).fill(1, 0, 1);
  let long = false;
  let trades = 0;
  let rowsHeld = 0;
  for (let row = 1; row < prices.length; row++) {
    equity[row] = long ? equity[row - 1] * (prices[row] / prices[row - 1]) : equity[row - 1];
    rowsHeld += Number(long);
    if (signal[row - 1] > 0 === long) continue;
    long = !long;
    trades++;
    equity[row] *= 1 - cost / 10_000;
  }
  return { equity, trades, rowsHeld };
}

/** The rule's and buy-and-hold's. Three rows are the fewest in which one can decide, buy and hold. */
function accountsOf(
  predictions: HorizonPredictions,
  { value }: ModelPredictions,
  cost: number,
): Account[] | null {
  const { predict, scale, atCutoff } = predictions;
  if (!TARGETS[predict].noChange || scale !== 'log' || atCutoff.length < 3) return null;
  // Prices are above zero, so as a signal they always say up.
  return [trade(atCutoff, signedMoves(predictions, value), cost), trade(atCutoff, atCutoff, cost)];
}

function returnsOf(equity: Float64Array): Float64Array {
  const returns = new Float64Array(equity.length - 1);
  for (let row = 0; row < returns.length; row++) returns[row] = equity[row + 1] / equity[row] - 1;
  return returns;
}

function maxDrawdown(equity: Float64Array): number {
  let high = 1;
  let worst = 0;
  for (let row = 0; row < equity.length; row++) {
    high = Math.max(high, equity[row]);
    worst = Math.max(worst, 1 - equity[row] / high);
  }
  return worst;
}

function performanceOf({ equity, trades, rowsHeld }: Account, years: number): Performance {
  const returns = returnsOf(equity);
  const rows = returns.length;
  const volatility = Math.sqrt(((variance(returns) * rows) / (rows - 1)) * (rows / years));
  return {
    totalReturn: finiteOrNull(equity[rows] - 1),
    yearlyReturn: finiteOrNull(equity[rows] ** (1 / years) - 1),
    volatility: finiteOrNull(volatility),
    sharpe: finiteOrNull((mean(returns) * rows) / years / volatility),
    worstDrawdown: finiteOrNull(maxDrawdown(equity)),
    trades,
    timeInMarket: rowsHeld / (rows - 1),
  };
}

/** The curves behind `trading`, at its `cost`; null where that is. */
export function equityCurves(
  predictions: HorizonPredictions,
  forecast: ModelPredictions,
  cost = DEFAULT_COST,
): EquityCurves | null {
  const accounts = accountsOf(predictions, forecast, cost);
  return accounts && { rule: accounts[0].equity, buyAndHold: accounts[1].equity };
}

export function tradingOf(
  predictions: HorizonPredictions,
  forecast: ModelPredictions,
  times: Float64Array,
  cost: number,
): Trading | null {
  const accounts = accountsOf(predictions, forecast, cost);
  if (!accounts) return null;
  const years = (times[predictions.atCutoff.length - 1] - times[0]) / (DAYS_PER_YEAR * DAY);
  const [rule, buyAndHold] = accounts.map((account) => performanceOf(account, years));
  return { cost, rule, buyAndHold };
}
