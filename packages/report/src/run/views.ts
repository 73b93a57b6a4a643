import { TARGETS, type HorizonPredictions, type Kind } from '@tapecast/engine';
import { labelsOf } from '@tapecast/words';

/** One way to look at a horizon's outcomes, and at the forecasts of them. */
export interface View {
  caption: string;
  isShare: boolean;
  /** Takes the outcomes or a model's forecasts, and gives a value for each known outcome from `start` on. */
  of(values: Float64Array, start?: number): Float64Array;
}

/** Prices and returns are each seen as both, since a price chart hides what a chart of returns gives away. */
export function viewsOf({ predict, scale, atCutoff, y }: HorizonPredictions, kind?: Kind): View[] {
  const labels = labelsOf(predict, kind);
  const view = (
    caption: string,
    isShare: boolean,
    convert: (value: number, last: number) => number,
  ): View => ({
    caption,
    isShare,
    of(values, start = 0) {
      const seen = new Float64Array(y.length - start);
      for (let i = start; i < y.length; i++) seen[i - start] = convert(values[i], atCutoff[i]);
      return seen;
    },
  });
  const same = (value: number): number => value;
  const { change, isLevel } = TARGETS[predict];
  if (!change) return [view(labels.chart?.outcomes ?? `The ${predict}`, labels.isShare, same)];
  if (kind === 'return') return [view('The sum', false, same)];
  if (!isLevel) return [view('As prices', false, change.toValue), view('As returns', true, same)];
  return scale === 'log'
    ? [view('As prices', false, same), view('As returns', true, (value, last) => value / last - 1)]
    : [view('As values', false, same), view('As changes', false, (value, last) => value - last)];
}
