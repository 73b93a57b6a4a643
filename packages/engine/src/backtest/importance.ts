import type { Table } from '../features/core/table.ts';
import { createRandom, deriveSeed } from '../numeric/random.ts';
import { finite } from '../numeric/statistics/finite.ts';
import type { FullDistribution } from '../scoring/distribution/distribution.ts';
import { TARGETS, type Predict } from '../scoring/targets/registry.ts';
import type { Dataset } from '../series/dataset.ts';
import { levelsOf } from '../series/scale.ts';
import type { Fold } from './folds.ts';
import type { Settings } from './settings/settings.ts';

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

/** For each horizon: the point loss and perhaps the pinball loss, each summed over a fold's known outcomes. */
type Losses = number[][];

interface PermutedJob {
  dataset: Dataset;
  fold: Fold;
  horizons: number[];
  predict: Predict;
  seed: number;
}

export interface PermutationLosses {
  intact: Losses;
  bySeries: [name: string, losses: Losses][];
}

const total = (losses: Float64Array): number => finite(losses).reduce((sum, loss) => sum + loss, 0);

/** Outcomes after the fold's end are read here, to score and for nothing else. */
function lossesOf(
  { dataset, fold, horizons, predict }: PermutedJob,
  distributions: FullDistribution[],
): Losses {
  return distributions.map((distribution, index) => {
    const levels = levelsOf(
      dataset.target.values.subarray(fold.start, fold.end + horizons[index]),
      fold.scale,
    );
    return TARGETS[predict].uncalibratedLosses(distribution, levels, horizons[index]).map(total);
  });
}

/**
 * Shuffles each series' features before the steps, so the effect is traced through selection and components. All rows
 * take part, or a slow series would only be swapped with its near neighbours.
 */
export function permutationLosses(
  job: PermutedJob,
  { distributions, sources }: { distributions: FullDistribution[]; sources: string[] },
  forecastFrom: (shuffle: (features: Table[]) => Table[]) => FullDistribution[],
): PermutationLosses {
  const shuffled =
    (name: string) =>
    (features: Table[]): Table[] => {
      const order = new Int32Array(features.flat().at(0)?.values.length ?? 0).map((_, row) => row);
      createRandom(deriveSeed(job.seed, 'shuffle')).shuffle(order);
      return features.map((table) =>
        table.map((column) =>
          column.sources.includes(name)
            ? { ...column, values: column.values.map((_, row) => column.values[order[row]]) }
            : column,
        ),
      );
    };
  return {
    intact: lossesOf(job, distributions),
    bySeries: sources.map((name) => [name, lossesOf(job, forecastFrom(shuffled(name)))]),
  };
}

/** The most important first, by whichever loss grew more. */
export const byImportance = (a: Importance, b: Importance): number =>
  Math.max(b.point, b.interval ?? -Infinity) - Math.max(a.point, a.interval ?? -Infinity);

/** Over all of a model's fits, the most important first. A series that a fit did not use lost nothing there. */
export function importanceOf(
  all: PermutationLosses[],
  { series, model, horizons }: { series: string; model: string; horizons: number[] },
  groups: Settings['groups'],
): Importance[] {
  return horizons.flatMap((horizon, index) => {
    const whole = all[0].intact[index].map((_, loss) =>
      all.reduce((sum, { intact }) => sum + intact[index][loss], 0),
    );
    const growth = new Map<string, number[]>();
    for (const { intact, bySeries } of all) {
      for (const [name, losses] of bySeries) {
        const grown = (loss: number): number =>
          (losses[index][loss] - intact[index][loss]) / whole[loss] || 0;
        growth.set(
          name,
          whole.map((_, loss) => (growth.get(name)?.[loss] ?? 0) + grown(loss)),
        );
      }
    }
    const entry = (name: string, kind: Importance['kind'], members: string[]): Importance => {
      const sums = whole.map((_, loss) =>
        members.reduce((sum, one) => sum + (growth.get(one)?.[loss] ?? 0), 0),
      );
      return { series, model, horizon, name, kind, point: sums[0], interval: sums.at(1) ?? null };
    };
    return [
      ...Object.entries(groups)
        .map(([name, members]) => entry(name, 'group', members))
        .sort(byImportance),
      ...[...growth.keys()].map((name) => entry(name, 'series', [name])).sort(byImportance),
    ];
  });
}
