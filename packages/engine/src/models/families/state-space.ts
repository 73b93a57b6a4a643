import * as z from 'zod';
import { expandingMean } from '../../features/core/trailing.ts';
import { badOption } from '../../numeric/error.ts';
import { real, rowCount } from '../../numeric/schemas.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { naturalPeriod, onGrid } from '../../series/grid.ts';
import { levelsOf, rowChanges, valueOf } from '../../series/scale.ts';
import { describeSpacing, spacingSchema, type Spacing } from '../../series/spacing.ts';
import { period as periodOption } from '../../stats/classical/given.ts';
import { seasonalPeriod } from '../../stats/diagnostics/period.ts';
import {
  MIN_HISTORY_ROWS,
  type Description,
  type Model,
  type Rows,
  type Summary,
  type Typed,
} from '../core/model.ts';
import { shocksOf } from '../core/shocks.ts';
import {
  adaptationOf,
  changesAhead,
  errorSizeOf,
  type EvenSeries,
  type StepForecast,
  type Steps,
} from './step-forecasts.ts';

export const seasonOptions = {
  robust: z
    .boolean()
    .default(true)
    .describe(
      'leave shocks out of the fit, and let the range follow recent errors; false is the textbook model',
    ),
  period: periodOption
    .optional()
    .describe('rows in a season, or 1 for none; by default from the spacing, if a test finds one'),
};

/** A method that carries a state from step to step. */
interface Forecaster<Options, Fit> extends Pick<Model<Options>, 'check' | 'features'> {
  /** Whether it takes a series that is above zero in logs. */
  takesLogs(options: Options): boolean;
  /** Whether the options ask for a season or rule one out, so that no test is needed. */
  wantsSeason?(options: Options): boolean | undefined;
  /** A longer season is only used if it is asked for. */
  longestPeriod?: number;
  /** `multiplies` says whether the values are sure to stay above zero. */
  fit(steps: EvenSeries, shape: { period: number; multiplies: boolean }, options: Options): Fit;
  /** Where the fit holds initial states: those of a series that starts elsewhere. */
  restart?(values: Float64Array, fit: Fit): Fit;
  /** For each horizon, from the step `first` on. */
  ahead(steps: EvenSeries, fit: Fit, horizons: number[], first: number): StepForecast[];
  summarise(fit: Fit): Summary;
}

const commonState = z.object({
  period: rowCount.min(1),
  /** Null where rows are taken as they come. */
  calendar: spacingSchema.nullable(),
  /** Whether it was fitted on logs, or on roots where those are the scale. */
  inLogs: z.boolean(),
  inRoots: z.boolean(),
  /** For a robust fit: the mean size of its one-step errors, in its own deviations. */
  errorSize: real.nullable(),
  /** The first training row's time, and how many there were. */
  firstTime: real,
  rows: rowCount.min(1),
});
export type StateSpaceState<Fit> = z.output<typeof commonState> & { fit: Fit };

function periodOf<Options extends { period?: number }>(
  forecaster: Forecaster<Options, unknown>,
  { series, levels }: Rows,
  spacing: Spacing,
  options: Options,
): number {
  const wanted = forecaster.wantsSeason?.(options);
  if (wanted === false) return 1;
  const natural = naturalPeriod(spacing);
  const isTried = natural <= (forecaster.longestPeriod ?? Infinity);
  const period = options.period ?? (wanted ? natural : isTried ? seasonalPeriod(series, levels, spacing) : 1);
  if (period > 1 || !wanted) return period;
  throw badOption(`A seasonal model of ${describeSpacing(spacing)} rows needs a \`period\` above 1.`);
}

/** Makes a model of a forecaster. */
export function stateSpaceModel<
  const Name extends string,
  Given,
  Options extends { period?: number; robust: boolean },
  Fit,
>(
  forecaster: Description<Name> & {
    options: z.ZodObject & z.ZodType<Options, Given>;
    state: z.ZodType<Fit>;
  } & Forecaster<NoInfer<Options>, NoInfer<Fit>>,
): Typed<Name, Given, Options, StateSpaceState<Fit>> {
  function layOut(
    { series, scale, table }: Rows,
    { calendar, period, inLogs }: Pick<StateSpaceState<Fit>, 'calendar' | 'period' | 'inLogs'>,
    isRobust: boolean,
  ): Steps {
    const grid = onGrid(series.times, series.values, calendar, period);
    // A first row that comes in the middle of its week starts the steps.
    const [first] = grid.places;
    const places = grid.places.map((place) => place - first);
    const given = grid.values.subarray(first);
    const known = table.map((column) => {
      const later = new Float64Array(given.length + 1);
      for (let row = places.length - 1; row >= 0; row--) later[places[row] + 1] = column.values[row];
      return { ...column, values: later };
    });
    const levels = levelsOf(given, scale);
    const shocks = isRobust ? shocksOf(levels, period) : undefined;
    const ordinary = shocks?.ordinary ?? levels;
    const values = inLogs
      ? ordinary
      : given.map((value, step) =>
          ordinary[step] === levels[step] ? value : valueOf(ordinary[step], scale),
        );
    const fitted = inLogs ? levelsOf(series.values, scale) : series.values;
    // Two rows can share a step, and each is forecast from its own value.
    const lasts = fitted.map((own, row) =>
      ordinary[places[row]] === levels[places[row]] ? own : values[places[row]],
    );
    return { values, known, places, lasts, shocks };
  }

  return {
    ...forecaster,
    state: commonState.extend({ fit: forecaster.state }),
    fewestRows: () => 6,

    fit(rows, { spacing }, settings) {
      const { series, scale, levels } = rows;
      const period = periodOf(forecaster, rows, spacing, settings);
      // Without a season, a missing day or bar does no harm, and is more often a holiday than a gap.
      const calendar = period > 1 || spacing.rowsPerYear < 100 ? spacing : null;
      const layout = { period, calendar, inLogs: scale !== 'difference' && forecaster.takesLogs(settings) };
      const multiplies = scale === 'log' && !layout.inLogs;
      const steps = layOut(rows, layout, settings.robust);
      const fit = forecaster.fit(steps, { period, multiplies }, settings);
      return {
        ...layout,
        fit,
        inRoots: scale === 'sqrt',
        errorSize: settings.robust
          ? errorSizeOf(steps, forecaster.ahead(steps, fit, [1], 0)[0], period)
          : null,
        firstTime: series.times[0],
        rows: levels.length,
      };
    },

    predict(rows, { horizons, firstCutoff }, state) {
      const { series, scale, levels } = rows;
      const { errorSize, period } = state;
      const steps = layOut(rows, state, errorSize !== null);
      const settled = steps.places[Math.max(firstCutoff, Math.min(MIN_HISTORY_ROWS, state.rows) - 1)];
      const fit =
        (series.times[0] !== state.firstTime &&
          forecaster.restart?.(steps.values.subarray(0, settled + 1), state.fit)) ||
        state.fit;
      const ahead = (wanted: number[], first: number): StepForecast[] =>
        forecaster.ahead(steps, fit, wanted, first);
      const adaptation =
        errorSize === null ? undefined : adaptationOf(steps, ahead, { errorSize, period }, horizons);
      const meanSquares = expandingMean(squares(rowChanges(levels))).subarray(firstCutoff);
      const cutoffs = {
        places: steps.places.subarray(firstCutoff),
        lasts: steps.lasts.subarray(firstCutoff),
      };
      return ahead(horizons, cutoffs.places[0]).map((forecast, index) => ({
        ...changesAhead(forecast, cutoffs, state.inLogs ? 'difference' : scale, adaptation?.[index]),
        variance: meanSquares.map((meanSquare) => horizons[index] * meanSquare),
      }));
    },

    summarise({ fit, inLogs, inRoots }) {
      const summary = forecaster.summarise(fit);
      return inLogs && summary.coefficients?.length
        ? { ...summary, form: `${summary.form ?? ''} on ${inRoots ? 'roots' : 'logs'}` }
        : summary;
    },
  };
}
