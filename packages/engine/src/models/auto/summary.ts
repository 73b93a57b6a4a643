import type { Summary } from '../model.ts';
import type { State } from './auto.ts';
import { PARTS, REASONS, type Aspect } from './parts.ts';

/** What it chose at the shortest horizon, with the network's training if there is one. */
export function summaryOf({ reason, ofVariance, parts, weights: [weights] }: State): Summary {
  const summaries = parts.map(({ name, state }) => PARTS[name].model.summarise?.(state));
  const sources = (aspect: Aspect): string =>
    parts
      .map(({ name }, part) => ({ name, percent: Math.round(100 * weights[aspect][part]) }))
      .filter(({ percent }) => percent > 0)
      .sort((a, b) => b.percent - a.percent)
      .map(({ name, percent }) => (percent < 100 ? `${name} ${percent}%` : name))
      .join(', ');
  const network = summaries[parts.findIndex(({ name }) => name === 'lstm')];
  return {
    form: `${REASONS[reason]}. At the shortest horizon ${ofVariance ? `the variance is from ${sources('variance')}` : `the centre is from ${sources('centre')}, and the range from ${sources('range')}`}`,
    weights: Object.fromEntries(
      parts.map(({ name }, part) => [name, weights[ofVariance ? 'variance' : 'range'][part]]),
    ),
    parts: Object.fromEntries(
      parts.flatMap(({ name }, part) => [[name, summaries[part]?.form ?? 'a small LSTM']]),
    ),
    figures: network?.figures ?? {},
    curves: network?.curves ?? {},
  };
}
