import type { Table } from '../features/table.ts';
import type { FullOutlook } from '../models/complete.ts';
import type { Settings } from '../options/settings.ts';
import { createRandom, deriveSeed } from '../random.ts';
import { pinballs, qlikes, squaredErrors } from '../scoring/losses.ts';
import { comingChanges, comingVariances } from '../series/outcomes.ts';
import { levelsOf } from '../series/scale.ts';
import { finite } from '../statistics/finite.ts';
import { MEDIAN } from '../statistics/quantiles.ts';
import type { Fit, Job } from './job.ts';

/** How much a model's out-of-sample loss grows, as a share, when all that was made of a series is shuffled. */
export interface Importance {
  series: string;
  model: string;
  horizon: number;
  /** Of a series, or of a group, which has the sum of its series. */
  name: string;
  kind: 'series' | 'group';
  point: number;
  /** Null for direction and volatility. */
  interval: number | null;
}

/** Summed over a fold's known outcomes, for each horizon. */
type Losses = [point: number, interval: number][];

export interface Shuffles {
  intact: Losses;
  bySeries: [name: string, losses: Losses][];
}

const total = (losses: Float64Array): number => finite(losses).reduce((sum, loss) => sum + loss, 0);

/** Outcomes after the fold's end are read here, to score and for nothing else. */
function lossesOf({ dataset, fold, horizons, predict }: Job, outlooks: FullOutlook[]): Losses {
  return outlooks.map(({ quantiles, pUp, variance }, index) => {
    const levels = levelsOf(
      dataset.target.values.subarray(fold.start, fold.end + horizons[index]),
      fold.scale,
    );
    const changes = comingChanges(levels, horizons[index]);
    if (predict === 'direction')
      return [
        total(
          squaredErrors(
            changes.map((change) => Number(change > 0)),
            pUp,
          ),
        ),
        0,
      ];
    if (predict === 'volatility')
      return [
        total(qlikes(comingVariances(levels, horizons[index]).map(Math.sqrt), variance.map(Math.sqrt))),
        0,
      ];
    return [total(squaredErrors(changes, quantiles[MEDIAN])), total(pinballs(changes, quantiles))];
  });
}

/**
 * Shuffles each series' features before the steps, so the effect is traced through selection and components. All rows
 * take part, or a slow series would only be swapped with its near neighbours.
 */
export function shufflesOf(
  job: Job,
  { outlooks, sources }: Pick<Fit, 'outlooks' | 'sources'>,
  made: Table[],
  forecastFrom: (made: Table[]) => FullOutlook[],
): Shuffles {
  const order = new Int32Array(job.fold.end).map((_, row) => row);
  createRandom(deriveSeed(job.seed, 'shuffle')).shuffle(order);
  const shuffled = (name: string): Table[] =>
    made.map((table) =>
      table.map((column) =>
        column.sources.includes(name)
          ? { ...column, values: column.values.map((_, row) => column.values[order[row]]) }
          : column,
      ),
    );
  return {
    intact: lossesOf(job, outlooks),
    bySeries: sources.map((name) => [name, lossesOf(job, forecastFrom(shuffled(name)))]),
  };
}

/** Over all of a model's fits, the most important first. A series that a fit did not use lost nothing there. */
export function importanceOf(
  all: Shuffles[],
  { series, model, horizons }: { series: string; model: string; horizons: number[] },
  { predict, groups }: Pick<Settings, 'predict' | 'groups'>,
): Importance[] {
  return horizons.flatMap((horizon, index) => {
    const whole = [0, 1].map((which) => all.reduce((sum, { intact }) => sum + intact[index][which], 0));
    const growth = new Map<string, number[]>();
    for (const { intact, bySeries } of all) {
      for (const [name, losses] of bySeries) {
        const before = growth.get(name) ?? [0, 0];
        growth.set(
          name,
          before.map(
            (share, which) => share + ((losses[index][which] - intact[index][which]) / whole[which] || 0),
          ),
        );
      }
    }
    const entry = (name: string, kind: Importance['kind'], members: string[]): Importance => {
      const [point, interval] = [0, 1].map((which) =>
        members.reduce((sum, one) => sum + (growth.get(one)?.[which] ?? 0), 0),
      );
      return {
        series,
        model,
        horizon,
        name,
        kind,
        point,
        interval: predict === 'price' || predict === 'return' ? interval : null,
      };
    };
    const size = ({ point, interval }: Importance): number => Math.max(point, interval ?? -Infinity);
    return [
      Object.entries(groups).map(([name, members]) => entry(name, 'group', members)),
      [...growth.keys()].map((name) => entry(name, 'series', [name])),
    ].flatMap((entries) => entries.sort((a, b) => size(b) - size(a)));
  });
}
