import * as z from 'zod';
import { badOption } from '../../numeric/error.ts';
import type { OptionConflict } from '../../numeric/options/parse.ts';
import { deriveSeed } from '../../numeric/random.ts';
import { real } from '../../numeric/schemas.ts';
import { finite } from '../../numeric/statistics/finite.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import { meanSquare } from '../../numeric/statistics/squares.ts';
import { MEDIAN, normalQuantiles, type Distribution } from '../../scoring/distribution/distribution.ts';
import { forwardChanges } from '../../series/outcomes.ts';
import { valueAfter, type Scale } from '../../series/scale.ts';
import { isStateOf, type Description, type Model, type Rows } from '../core/model.ts';
import { logChangeTo, logOffset } from '../core/on-log-scale.ts';
import { ownFeaturesState, withOwnFeatures, type OwnFeaturesState } from './own-features.ts';
import { errorsOf, measureOf, residualSeries, type Measure } from './residuals.ts';

export const SIDES = ['first', 'second'] as const;

type Options = Record<(typeof SIDES)[number], Record<string, unknown>>;

/** How the first model's error over a horizon goes with the sum of its one-step errors: the slope, and the ratio of their sizes. */
const link = z.object({ slope: real, width: real });
type Link = z.output<typeof link>;

const stateSchema = z.object({
  first: ownFeaturesState,
  second: ownFeaturesState,
  /** The time of the last training row. */
  trainedTo: real,
  /** By horizon. */
  links: z.array(link),
  /** The mean square of the first model's one-step forecasts of the change. */
  foreseen: real,
});

function linkOf(errors: Float64Array, sums: Float64Array): Link {
  const meanProduct = (a: Float64Array, b: Float64Array): number =>
    mean(finite(a.map((value, i) => value * b[i] + 0 * errors[i])));
  const size = meanProduct(sums, sums);
  return size > 0
    ? {
        slope: Math.max(meanProduct(errors, sums) / size, 0),
        width: Math.sqrt(meanProduct(errors, errors) / size),
      }
    : { slope: 1, width: 1 };
}

/** The second model moves the first one's centre, and gives the range about it. `changes` and `left` start at the same cutoff. */
function joined(
  { series, scale }: Rows,
  changes: Float64Array,
  left: Distribution,
  { slope, width }: Link,
  measure: Measure,
): Distribution {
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
const recentRows = ({ spacing }: OwnFeaturesState): number =>
  Math.max(4, Math.min(Math.round(spacing.rowsPerYear), 252));

const withNextRow = (horizons: number[]): number[] => (horizons[0] === 1 ? horizons : [1, ...horizons]);

/** Those of a hybrid of hybrids too, in order. */
const leavesOf = (model: Model): Model[] => model.components?.flatMap(leavesOf) ?? [model];

function descriptionOf(components: Model[], as: Scale): Description {
  const name = components.map((side) => side.name).join(as === 'log' ? '*' : '+');
  const leaves = components.flatMap(leavesOf);
  const joints = (name.match(/[+*]/g) ?? []).map(
    (sign, i) =>
      `${leaves[i + 1].name} learns the running sum of what came before it missed, as ${sign === '*' ? 'log ratios' : 'differences'}, and moves that forecast.`,
  );
  const each = (key: 'formula' | 'estimation'): string[] =>
    leaves.map((leaf) => `${leaf.name}: ${leaf[key]}`);
  return {
    name,
    formula: each('formula').join('\n\n'),
    estimation: [...joints, 'The last part gives the range.', ...each('estimation')].join(' '),
  };
}

/** Zhang (2003): the second model learns the first one's residuals, as differences or, with `as` at `log`, as log ratios. */
export function hybridOf(components: Model[], as: Scale): Model<Options, z.output<typeof stateSchema>> {
  const [first, second] = components.map(withOwnFeatures);
  const [firstOptions, secondOptions] = components.map(({ options }) => options.prefault({}));
  const ofBoth = <Value>(
    options: Options,
    of: (model: Model, own: Options['first'], side: string) => Value,
  ): Value[] => SIDES.map((side, i) => of(components[i], options[side], side));
  const inSample = (
    rows: Rows,
    horizons: number[],
    state: OwnFeaturesState,
    options: Options,
  ): Float64Array[] =>
    first
      .predict(
        rows,
        { horizons: withNextRow(horizons), firstCutoff: 0, volatility: false },
        state,
        options.first,
      )
      .map(({ mean }) => mean);

  return {
    ...descriptionOf(components, as),
    components,
    options: z.strictObject({ first: firstOptions, second: secondOptions }),
    state: stateSchema,
    matches: (state, { options, horizons }) =>
      state.links.length === horizons.length &&
      isStateOf(first, state.first, { options: options.first, horizons: withNextRow(horizons) }) &&
      isStateOf(second, state.second, { options: options.second, horizons }),
    check: (options) =>
      ofBoth(options, (model, own, side): OptionConflict | undefined => {
        const complaint = model.check?.(own);
        return complaint && [`${side}.${complaint[0]}`, complaint[1]];
      }).find(Boolean),
    features(options) {
      const all = ofBoth(options, (model, own) => model.features?.(own) ?? []).flat();
      const scaler = all.at(-1)?.scaler;
      return scaler && { required: [], defaults: all.flatMap(({ defaults }) => defaults), scaler };
    },
    needsLogs: as === 'log',
    members: (options) => Math.max(...ofBoth(options, (model, own) => model.members?.(own) ?? 1)),
    warmStarts: (options) => ofBoth(options, (model, own) => model.warmStarts?.(own)).includes(true),
    fewestRows: (horizon, options) =>
      Math.max(...ofBoth(options, (model, own) => model.fewestRows(horizon, own))),

    fit(rows, { previous, ...training }, options) {
      if (as === 'log' && rows.scale !== 'log')
        throw badOption(
          'A hybrid that multiplies needs values above zero. Join the two models with + instead.',
        );
      const { horizons, seed } = training;
      const firstState = first.fit(
        rows,
        { ...training, horizons: withNextRow(horizons), volatility: false, previous: previous?.first },
        options.first,
      );
      const forecasts = inSample(rows, horizons, firstState, options);
      const trainedTo = rows.series.times[rows.levels.length - 1];
      const measure = measureOf(rows, as, recentRows(firstState));
      const residuals = residualSeries(rows, forecasts[0], measure, trainedTo);
      return {
        first: firstState,
        second: second.fit(
          residuals,
          { ...training, seed: deriveSeed(seed, 'second'), previous: previous?.second },
          options.second,
        ),
        trainedTo,
        links: forecasts
          .slice(-horizons.length)
          .map((changes, i) =>
            linkOf(
              errorsOf(rows, changes, horizons[i], measure),
              forwardChanges(residuals.levels, horizons[i]),
            ),
          ),
        foreseen: meanSquare(finite(forecasts[0])),
      };
    },

    predict(rows, query, state, options) {
      const { horizons, firstCutoff } = query;
      const forecasts = inSample(rows, horizons, state.first, options);
      const measure = measureOf(rows, as, recentRows(state.first));
      const residuals = residualSeries(rows, forecasts[0], measure, state.trainedTo);
      return second
        .predict(residuals, { ...query, volatility: false }, state.second, options.second)
        .map((left, i) => {
          const changes = forecasts[forecasts.length - horizons.length + i].subarray(firstCutoff);
          const distribution = joined(rows, changes, left, state.links[i], measure);
          return {
            ...distribution,
            variance: distribution.variance.map((variance) => variance + horizons[i] * state.foreseen),
          };
        });
    },

    selfContained: (state) => ({
      ...state,
      first: first.selfContained?.(state.first) ?? state.first,
      second: second.selfContained?.(state.second) ?? state.second,
    }),

    summarise(state) {
      const [first, second] = SIDES.map((side, i) => components[i].summarise?.(state[side].model));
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
