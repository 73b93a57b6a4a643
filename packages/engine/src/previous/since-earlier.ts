import { dateOn } from '../audit/clock.ts';
import type { GivenPredictions } from '../audit/given.ts';
import { judgedTracks } from '../audit/judged-tracks.ts';
import type { Dataset } from '../backtest/dataset.ts';
import type { ForecastResult } from '../backtest/result.ts';
import { trackOf } from '../backtest/tracks.ts';
import { BASELINES } from '../catalogue.ts';
import type { Predict } from '../options/settings.ts';
import type { Score } from '../scoring/score.ts';
import { rowsBefore } from '../series/series.ts';
import { finiteOrNull } from '../statistics/finite-or-null.ts';
import type { MaturedForecast, Previous, SeriesChange, VerdictMove, WrittenForecast } from './result.ts';
import { MOST_MISS, revisionsOf } from './revisions.ts';

/** The tables that an earlier run wrote. */
export interface EarlierTables {
  predict: Predict;
  forecast: GivenPredictions;
  predictions?: GivenPredictions;
}

type Since = Pick<Previous, 'cutoff' | 'forecasts' | 'verdicts' | 'matured' | 'pending'> &
  Pick<SeriesChange, 'revised' | 'factor'> & { notes: string[] };

function writtenForecasts(
  { series: [given] }: GivenPredictions,
  dateOf: (time: number) => string,
): WrittenForecast[] {
  const { ds, cutoffs = ds, horizons = ds, models, baselines } = given;
  return [...models, ...baselines].flatMap(({ name: model, value, ranges: [inner, outer] }) =>
    Array.from(ds, (time, row) => {
      const [lo80, hi80, lo95, hi95] = [inner.lows, inner.highs, outer.lows, outer.highs].map((bounds) =>
        finiteOrNull(bounds[row]),
      );
      const [cutoff, horizon] = [dateOf(cutoffs[row]), horizons[row]];
      return { model, cutoff, ds: dateOf(time), horizon, value: value[row], lo80, hi80, lo95, hi95 };
    }),
  );
}

/** Each earlier row with the present one of its model and horizon. */
function paired<A extends Pick<Score, 'model' | 'horizon'>, B extends A>(
  earlier: A[],
  present: B[],
): [A, B][] {
  const keyOf = ({ model, horizon }: A): string => `${horizon} ${model}`;
  const byKey = new Map(earlier.map((row) => [keyOf(row), row]));
  return present.flatMap((now): [A, B][] => {
    const before = byKey.get(keyOf(now));
    return before ? [[before, now]] : [];
  });
}

function verdictMoves([before, now]: [Score, Score]): VerdictMove[] {
  return (['point', 'interval'] as const).flatMap((of) => {
    const [was, is] = [before, now].map(
      (score) => score[of] && { verdict: score[of].verdict, skill: score[of].skill },
    );
    return was && is ? [{ model: now.model, horizon: now.horizon, of, before: was, now: is }] : [];
  });
}

/** How the data, the forecast and the verdicts moved since an earlier run, and how its forecasts did. */
export function sinceEarlier(
  { predict, forecast, predictions }: EarlierTables,
  dataset: Dataset,
  result: Pick<ForecastResult, 'predict' | 'forecasts' | 'scores'>,
): Since {
  const { name, times, values } = dataset.target;
  const dateOf = (time: number): string =>
    dateOn(dataset.spacing.unit === 'millisecond' ? 'time' : 'day', time);
  const outcomesFrom = (start: number, horizon: number): Float64Array =>
    trackOf({ dataset, predict, start, logRows: values.length }, horizon, []).track.y;
  const written = writtenForecasts(forecast, dateOf);
  const [{ cutoff }] = written;
  // run.json has no verdicts, but the predictions give the very same ones again.
  const judged = predictions ? judgedTracks(predictions, predict, {}).judged : [];
  const shortest = judged.at(0)?.track;
  const revisions = shortest && revisionsOf(shortest, times, outcomesFrom(0, shortest.horizon));
  // Under another name, as of a file that is dated, it must prove to be the same series.
  const isRenamed = forecast.series[0].name !== name;
  const { changed = [], factor = null, miss = Number(isRenamed) } = revisions ?? {};
  const isAlike = miss < MOST_MISS[isRenamed ? 'rescaled' : 'revised'];
  const since: Since = {
    cutoff,
    revised: isAlike && changed.length > 0 ? { rows: changed.length, first: dateOf(changed[0]) } : null,
    factor,
    forecasts: [],
    verdicts: [],
    matured: [],
    pending: 0,
    notes: [],
  };
  if (!isAlike)
    return {
      ...since,
      notes: [`${name} does not move as the earlier run's target did, so their forecasts are not compared.`],
    };

  if (predict === result.predict) {
    since.forecasts = paired(written, result.forecasts).map(([before, now]) => ({
      model: now.model,
      horizon: now.horizon,
      before,
      now,
    }));
    const tries = result.scores.filter(({ model }) => !BASELINES.includes(model));
    since.verdicts = paired(
      judged.flatMap(({ scores }) => scores),
      tries,
    )
      .flatMap(verdictMoves)
      // The tables lack the median of a volatility, on which the verdict of its range rests too.
      .filter(({ of }) => of === 'point' || predict !== 'volatility');
  }
  const start = rowsBefore(times, forecast.series[0].cutoffs?.[0] ?? NaN);
  if (start === times.length || dateOf(times[start]) !== cutoff)
    return {
      ...since,
      notes: [
        `${name} has no row for ${cutoff}, the earlier run's last, so its forecasts cannot be checked.`,
      ],
    };
  const due = written.filter(({ horizon }) => start + horizon < times.length);
  const matured = due.map((row): MaturedForecast => {
    const outcome = outcomesFrom(start, row.horizon)[0] / (factor ?? 1);
    const held = (low: number | null, high: number | null): boolean | null =>
      low === null || high === null ? null : outcome >= low && outcome <= high;
    const ds = dateOf(times[start + row.horizon]);
    return { ...row, ds, outcome, held80: held(row.lo80, row.hi80), held95: held(row.lo95, row.hi95) };
  });
  return { ...since, matured, pending: written.length - due.length };
}
