import { material } from '../backtest/comparisons.ts';
import type { Horizon } from '../backtest/horizons.ts';
import type { ForecastResult } from '../backtest/result.ts';
import { BASELINES } from '../catalogue.ts';
import { shadowsLastValue } from '../scoring/score.ts';
import { adjusted, type Judgement } from '../scoring/verdicts.ts';
import type { PanelPart } from './result.ts';

/** A week is one horizon, though it is five rows of a stock and seven of a coin. */
export function horizonIn({ horizons }: Pick<PanelPart, 'horizons'>, rows: number): Horizon {
  return horizons.find((horizon) => horizon.rows === rows) ?? { rows };
}
export const horizonKey = ({ span, rows }: Horizon): string => span ?? String(rows);

/** A result without its bulk. Until the verdicts are adjusted, `lagging` says only that the forecast shadows the last value. */
export function partOf({ predictions, ...result }: ForecastResult): PanelPart {
  const shadows = new Set(
    predictions.tracks.flatMap((track) =>
      track.forecasts.flatMap(({ model, value }) =>
        shadowsLastValue(track, value) ? `${track.horizon} ${model}` : [],
      ),
    ),
  );
  const part: PanelPart & Partial<ForecastResult> = {
    ...result,
    scores: result.scores.map((score) => ({
      ...score,
      lagging: shadows.has(`${score.horizon} ${score.model}`),
    })),
  };
  delete part.fits;
  return part;
}

/** In place: adjusts each horizon's verdicts over all the models and series, so that a few lucky ones are not called skill. */
export function adjustTogether(parts: PanelPart[]): void {
  const families = new Map<string, Judgement[]>();
  const enter = (part: PanelPart, row: PanelPart['scores' | 'comparisons'][number], kind: string): void => {
    for (const aspect of ['point', 'interval'] as const) {
      const [key, judged] = [`${kind} ${aspect} ${horizonKey(horizonIn(part, row.horizon))}`, row[aspect]];
      if (judged && !families.get(key)?.push(judged)) families.set(key, [judged]);
    }
  };
  for (const part of parts) {
    // The baselines are yardsticks, not tries, so each is a family of its own.
    for (const score of part.scores)
      enter(part, score, BASELINES.includes(score.model) ? `${score.model}:` : 'models');
    for (const comparison of part.comparisons) enter(part, comparison, comparison.kind);
  }
  for (const family of families.values())
    adjusted(family).forEach((judged, i) => Object.assign(family[i], judged));
  for (const { scores, comparisons } of parts) {
    for (const score of scores) score.lagging &&= score.point.verdict !== 'better';
    for (const pair of comparisons)
      Object.assign(pair, {
        point: material(pair.point),
        interval: pair.interval && material(pair.interval),
      });
  }
}
