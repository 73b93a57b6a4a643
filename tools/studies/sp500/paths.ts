import type { BacktestResult } from 'tapecast';
import { outcomeOf } from '../outcome.ts';
import type { Chart, Line } from '../study.ts';

/** The start of the test, the foot of a long rise, and the weeks before the crash. */
const DATES = ['2018-01-02', '2019-01-02', '2020-02-03'];

/** For a run with `path`: each model's forecast of every row ahead, from each of the dates. */
export function pathChart(result: BacktestResult, models: string[], span: string): Chart {
  const { times, tracks } = result.predictions;
  const panels = DATES.map((date) => {
    const cutoff = times.indexOf(Date.parse(date));
    const line = (label: string, valueAt: (horizon: number) => number): Line => ({
      label,
      points: [0, ...tracks.map(({ horizon }) => horizon)].map((horizon) => [
        horizon,
        horizon === 0 ? tracks[0].atCutoff[cutoff] : valueAt(horizon),
      ]),
    });
    const forecasts = [...models, 'naive'].map((model) =>
      line(model, (horizon) => outcomeOf(result, model, horizon).values[cutoff]),
    );
    const actual = line('Actual', (horizon) => tracks[0].atCutoff[cutoff + horizon]);
    return { caption: `From ${date}`, lines: [actual, ...forecasts] };
  });
  return { title: `Causal paths over ${span}, by trading days ahead`, panels };
}
