import type { Details } from '../scoring/details.ts';
import { detailsOf } from '../scoring/details-of.ts';
import type { Track } from '../scoring/track.ts';
import { sliceSeries } from '../series/series.ts';
import { combineOutlooks } from './combine.ts';
import type { Horizon } from './horizons.ts';
import { inSampleRows } from './in-sample-rows.ts';
import type { Fit } from './job.ts';
import type { Plan } from './plan.ts';
import { trackOf } from './tracks.ts';

interface LastMembers {
  spec: { name: string };
  members: Fit[];
}

/** The last fold's forecasts of rows that it learned from. */
function trainingTrack(
  { dataset, settings, folds, horizons }: Plan,
  fits: LastMembers[],
  index: number,
): Track {
  const fold = folds[folds.length - 1];
  const { start, end } = inSampleRows(fold);
  const stretch = {
    dataset: { ...dataset, target: sliceSeries(dataset.target, 0, end) },
    predict: settings.predict,
    start,
    logRows: fold.scale === 'log' ? end : 0,
  };
  const outlooks = fits.flatMap(({ spec, members }) => {
    const own = members.flatMap(({ inSample }) => inSample?.[index] ?? []);
    // Like a baseline's, its range is not calibrated: only the point forecast is scored.
    return own.length < members.length
      ? []
      : { name: spec.name, baseline: true, outlook: combineOutlooks([own]) };
  });
  return trackOf(stretch, horizons[index].rows, outlooks).track;
}

/** The details of a backtest's tracks, which are in the order of its horizons. */
export function backtestDetails(plan: Plan, tracks: Track[], lastFits: LastMembers[]): Details[] {
  const { dataset, settings, folds, horizons } = plan;
  const { times, values } = dataset.target;
  const [{ start }] = folds;
  const isNamed = ({ rows, span }: Horizon): boolean =>
    !settings.path ||
    span !== undefined ||
    rows === horizons.length ||
    (settings.horizons ?? []).includes(rows);
  const context = {
    times: times.subarray(start),
    history: values.subarray(0, start),
    spacing: dataset.spacing,
    cost: settings.cost,
    seed: settings.seed,
  };
  return tracks.flatMap((track, index) =>
    isNamed(horizons[index])
      ? detailsOf(track, {
          ...context,
          wholeOnly: settings.each,
          training: trainingTrack(plan, lastFits, index),
        })
      : detailsOf(track, { ...context, brief: true }),
  );
}
