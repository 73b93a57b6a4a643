import { adf } from '../../diagnostics/adf.ts';
import { seasonalPeriod } from '../../diagnostics/period.ts';
import { unlessRefused } from '../../error.ts';
import { CLEAR_TREND, trendEvidence } from '../../heads/risk-loss.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Spacing } from '../../series/spacing.ts';
import { arima } from '../arima.ts';
import { ets } from '../ets.ts';
import { garch } from '../garch.ts';
import { linearRisk } from '../linear-risk/linear-risk.ts';
import type { Model, Rows } from '../model.ts';
import { lstm } from '../networks.ts';
import { theta } from '../theta.ts';

/** What a forecast is blended in, each with its own weights. */
export type Aspect = 'centre' | 'range' | 'variance';

export interface Member {
  model: Model;
  options: Record<string, unknown>;
  /** Its weights before any evidence. */
  prior: Record<Aspect, number>;
}

function member(model: Model, [centre, range, variance]: number[]): Member {
  return { model, options: model.options.parse({}), prior: { centre, range, variance } };
}

/** Saved models hold the states of these by name, so their options must keep their meaning. */
export const PARTS = {
  'linear-risk': member(linearRisk, [0, 4, 4]),
  garch: member(garch, [0, 1, 1]),
  lstm: member(lstm, [2, 1, 1]),
  ets: member(ets, [1, 1, 0.1]),
  arima: member(arima, [1, 1, 0.1]),
  theta: member(theta, [1, 1, 0.1]),
};
export type PartName = keyof typeof PARTS;

const OF_MARKETS: PartName[] = ['linear-risk', 'garch', 'lstm'];
export const CLASSICAL: PartName[] = ['ets', 'arima', 'theta'];

/** Prices hardly ever reject a unit root as firmly as this. */
const CLEAR_RETURN = 1e-3;

/** Why these parts were tried. */
export const REASONS = {
  short: 'the history is short',
  seasonal: 'the series has a season',
  slow: 'the series is slow but long',
  steady: 'the series has a steady trend',
  returning: 'the series returns to a level',
  market: 'the series is taken for a market',
};
export type Reason = keyof typeof REASONS;

export function partsFor(
  { series, levels }: Rows,
  spacing: Spacing,
  longest: number,
): { reason: Reason; names: PartName[] } {
  if (seasonalPeriod(series, levels, spacing) > 1) return { reason: 'seasonal', names: CLASSICAL };
  const { model, options } = PARTS.lstm;
  if (levels.length < model.fewestRows(longest, options)) return { reason: 'short', names: CLASSICAL };
  if (spacing.rowsPerYear < 50) return { reason: 'slow', names: [...OF_MARKETS, ...CLASSICAL] };
  if (trendEvidence(rowChanges(levels), 1) > (2 * CLEAR_TREND) ** 2)
    return { reason: 'steady', names: [...OF_MARKETS, ...CLASSICAL] };
  const returns = (unlessRefused(() => adf(levels, { lags: 5 }).p) ?? 1) < CLEAR_RETURN;
  return returns
    ? { reason: 'returning', names: [...OF_MARKETS, 'arima'] }
    : { reason: 'market', names: OF_MARKETS };
}
