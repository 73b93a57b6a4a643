import * as z from 'zod';
import { TapecastError } from '../error.ts';
import type { Feature } from '../features/feature.ts';
import type { Complaint } from '../options/parse.ts';
import { deriveSeed } from '../random.ts';
import { comingChanges } from '../series/outcomes.ts';
import { valueAfter, type Scale } from '../series/scale.ts';
import { finite } from '../statistics/finite.ts';
import { mean } from '../statistics/mean.ts';
import { MEDIAN } from '../statistics/quantiles.ts';
import { meanSquare } from '../statistics/squares.ts';
import { normalQuantiles } from './complete.ts';
import { leftoverOf, measureOf, missesOf, type Measure } from './leftover.ts';
import type { Model, Outlook, Rows } from './model.ts';
import { logChangeTo, logOffset } from './on-log-scale.ts';
import { fitPart, predictPart, sharedInputs, type Part, type PartState } from './part.ts';

const SIDES = ['first', 'second'] as const;

type Options = Record<(typeof SIDES)[number], Record<string, unknown>>;

/** How the first model's miss over a horizon goes with the sum of its misses row by row: the slope, and the ratio of their sizes. */
interface Link {
  slope: number;
  width: number;
}

interface State extends Record<(typeof SIDES)[number], PartState> {
  /** The time of the last training row. */
  trainedTo: number;
  /** By horizon. */
  links: Link[];
  /** The mean square of the changes that the first model foresees a row ahead. */
  foreseen: number;
}

function linkOf(misses: Float64Array, sums: Float64Array): Link {
  const meanProduct = (a: Float64Array, b: Float64Array): number =>
    mean(finite(a.map((value, i) => value * b[i] + 0 * misses[i])));
  const size = meanProduct(sums, sums);
  return size > 0
    ? {
        slope: Math.max(meanProduct(misses, sums) / size, 0),
        width: Math.sqrt(meanProduct(misses, misses) / size),
      }
    : { slope: 1, width: 1 };
}

/** The second model moves the first one's centre, and gives the range about it. `changes` and `left` start at the same cutoff. */
function joined(
  { series, scale }: Rows,
  changes: Float64Array,
  left: Outlook,
  { slope, width }: Link,
  measure: Measure,
): Outlook {
  const [lasts, units] = [series.values, measure.units].map((all) => all.subarray(-changes.length));
  const isAlike = measure.scale === scale;
  const bounds = left.quantiles ?? normalQuantiles(left.mean, left.variance);
  const movedBy = (shifts: Float64Array): Float64Array =>
    changes.map((change, i) =>
      isAlike
        ? change + slope * shifts[i]
        : logChangeTo(lasts[i], valueAfter(lasts[i], change, scale) + slope * shifts[i] * units[i]),
    );
  const centres = movedBy(bounds[MEDIAN]);
  // A difference becomes a share of the forecast.
  const shares = centres.map((centre, i) => (isAlike ? 1 : units[i] / valueAfter(lasts[i], centre, scale)));
  const offsetOf = isAlike ? Number : logOffset;
  return {
    mean: movedBy(left.mean),
    variance: left.variance.map((variance, i) => offsetOf(shares[i] * Math.sqrt(variance)) ** 2),
    quantiles: bounds.map((bound) =>
      centres.map((centre, i) => centre + offsetOf(width * shares[i] * (bound[i] - bounds[MEDIAN][i]))),
    ),
  };
}

/** A year, within reason. */
const recentRows = ({ spacing }: PartState): number =>
  Math.max(4, Math.min(Math.round(spacing.rowsPerYear), 252));

const withNextRow = (horizons: number[]): number[] => (horizons[0] === 1 ? horizons : [1, ...horizons]);

/** Zhang (2003): the second model learns what the first leaves, as a difference or, with `as` at `log`, as a ratio. */
export function hybridOf(
  models: [Model, Model],
  as: Scale,
  features: Record<string, Feature>,
): Model<Options, State> {
  const partsOf = (options: Options): Part[] =>
    SIDES.map((side, i) => ({ model: models[i], options: options[side], features }));
  const [firstOptions, secondOptions] = models.map(({ options }) => options.prefault({}));
  const inSample = (first: Part, rows: Rows, horizons: number[], state: PartState): Float64Array[] =>
    predictPart(
      first,
      rows,
      { horizons: withNextRow(horizons), firstCutoff: 0, volatility: false },
      state,
    ).map(({ mean }) => mean);

  return {
    options: z.strictObject({ first: firstOptions, second: secondOptions }),
    check: (options) =>
      partsOf(options).flatMap(({ model, options }, i): Complaint[] => {
        const complaint = model.check?.(options);
        return complaint ? [[`${SIDES[i]}.${complaint[0]}`, complaint[1]]] : [];
      })[0],
    inputs: (options) => sharedInputs(partsOf(options)),
    members: (options) => Math.max(...partsOf(options).map((part) => part.model.members(part.options))),
    warmStarts: (options) => partsOf(options).some((part) => part.model.warmStarts?.(part.options)),
    fewestRows: (horizon, options) =>
      Math.max(...partsOf(options).map((part) => part.model.fewestRows(horizon, part.options))),

    fit(rows, { previous, ...training }, options) {
      if (as === 'log' && rows.scale !== 'log')
        throw new TapecastError(
          'bad-option',
          'A hybrid that multiplies needs values above zero. Join the two models with + instead.',
        );
      const [first, second] = partsOf(options);
      const { horizons, seed } = training;
      const firstState = fitPart(first, rows, {
        ...training,
        horizons: withNextRow(horizons),
        volatility: false,
        previous: previous?.first,
      });
      const forecasts = inSample(first, rows, horizons, firstState);
      const trainedTo = rows.series.times[rows.levels.length - 1];
      const measure = measureOf(rows, as, recentRows(firstState));
      const leftover = leftoverOf(rows, forecasts[0], measure, trainedTo);
      return {
        first: firstState,
        second: fitPart(second, leftover, {
          ...training,
          seed: deriveSeed(seed, 'second'),
          previous: previous?.second,
        }),
        trainedTo,
        links: forecasts
          .slice(-horizons.length)
          .map((changes, i) =>
            linkOf(
              missesOf(rows, changes, horizons[i], measure),
              comingChanges(leftover.levels, horizons[i]),
            ),
          ),
        foreseen: meanSquare(finite(forecasts[0])),
      };
    },

    predict(rows, query, state, options) {
      const [first, second] = partsOf(options);
      const { horizons, firstCutoff } = query;
      const forecasts = inSample(first, rows, horizons, state.first);
      const measure = measureOf(rows, as, recentRows(state.first));
      const leftover = leftoverOf(rows, forecasts[0], measure, state.trainedTo);
      return predictPart(second, leftover, { ...query, volatility: false }, state.second).map((left, i) => {
        const changes = forecasts[forecasts.length - horizons.length + i].subarray(firstCutoff);
        const outlook = joined(rows, changes, left, state.links[i], measure);
        return {
          ...outlook,
          variance: outlook.variance.map((variance) => variance + horizons[i] * state.foreseen),
        };
      });
    },

    summarise(state) {
      const [first, second] = SIDES.map((side, i) => models[i].summarise?.(state[side].model));
      return {
        ...second,
        ...first,
        form: [first?.form, second?.form].filter(Boolean).join(', then ') || undefined,
        trace: first?.form && second?.form ? undefined : (first?.trace ?? second?.trace),
        coefficients: [
          ...(first?.coefficients ?? []),
          ...(second?.coefficients ?? []).map((one) => ({ ...one, name: `second.${one.name}` })),
        ],
        figures: { ...first?.figures, ...second?.figures },
        curves: { ...first?.curves, ...second?.curves },
      };
    },
  };
}
