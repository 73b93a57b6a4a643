import type * as z from 'zod';
import { period as periodOption } from '../classical/given.ts';
import { seasonalPeriod } from '../diagnostics/period.ts';
import { TapecastError } from '../error.ts';
import type { Table } from '../features/table.ts';
import { meanSoFar } from '../features/trailing.ts';
import { gridPace, naturalPeriod, onGrid } from '../series/grid.ts';
import { rowChanges } from '../series/scale.ts';
import { describeSpacing, type Pace, type Spacing } from '../series/spacing.ts';

import { squares } from '../statistics/squares.ts';
import { normalQuantiles } from './complete.ts';
import { SETTLING_ROWS, type Model, type Rows, type Summary, type Takes } from './model.ts';
import { logChangeTo, logVarianceOf } from './on-log-scale.ts';

export const seasonOptions = {
  period: periodOption
    .optional()
    .describe('rows in a season, or 1 for none; by default from the spacing, if a test finds one'),
};

/** The target at even steps, with NaN at the gaps. */
export interface Steps {
  values: Float64Array;
  /** Each column has at a step what was known at the one before, and so reaches one step further. */
  known: Table;
}

/** A forecast from a step, and the variance of its error. */
export interface Ahead {
  meanAt(step: number): number;
  varianceAt(step: number, mean: number): number;
}

/** A method that carries a state from step to step. */
export interface Forecaster<Options, Fit> extends Pick<Model<Options>, 'check' | 'inputs'> {
  /** Whether it takes a series that is above zero in logs. */
  takesLogs(options: Options): boolean;
  /** Whether the options ask for a season or rule one out, so that no test is needed. */
  wantsSeason?(options: Options): boolean | undefined;
  /** A longer season is only used if it is asked for. */
  longestPeriod?: number;
  /** `multiplies` says whether the values are sure to stay above zero. */
  fit(steps: Steps, shape: { period: number; multiplies: boolean }, options: Options): Fit;
  /** Where the fit holds initial states: those of a series that starts elsewhere. */
  restart?(values: Float64Array, fit: Fit): Fit;
  /** For each horizon, from the step `first` on. */
  ahead(steps: Steps, fit: Fit, horizons: number[], first: number): Ahead[];
  summarise(fit: Fit): Summary;
}

export interface State<Fit> {
  fit: Fit;
  period: number;
  /** Null where rows are taken as they come. */
  pace: Pace | null;
  /** What it was fitted on. */
  start: { time: number; value: number; rows: number };
}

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
  throw new TapecastError(
    'bad-option',
    `A seasonal model of ${describeSpacing(spacing)} rows needs a \`period\` above 1.`,
  );
}

/** Makes a model of a forecaster. Its errors are taken as normal, with a variance that does not change with time. */
export function stateSpaceModel<Options extends { period?: number }, Given, Fit>(
  options: z.ZodObject & z.ZodType<Options, Given>,
  forecaster: Forecaster<NoInfer<Options>, Fit>,
): Model<Options, State<Fit>> & Takes<Given> {
  function layOut(
    { series, levels, table }: Rows,
    { pace, period }: Pick<State<Fit>, 'pace' | 'period'>,
    settings: Options,
  ): Steps & { places: Int32Array } {
    const { values, places } = onGrid(
      series.times,
      forecaster.takesLogs(settings) ? levels : series.values,
      pace,
      period,
    );
    const known = table.map((column) => {
      const later = new Float64Array(values.length + 1);
      for (let row = 0; row < places.length; row++) later[places[row] + 1] = column.values[row];
      return { ...column, values: later };
    });
    return { values, places, known };
  }

  return {
    options,
    check: (settings) => forecaster.check?.(settings),
    inputs: (settings) => forecaster.inputs?.(settings),
    members: () => 1,
    fewestRows: () => 6,

    fit(rows, { spacing }, settings) {
      const { series, scale, levels } = rows;
      const period = periodOf(forecaster, rows, spacing, settings);
      // Without a season, a missing day or bar does no harm, and is more often a holiday than a gap.
      const pace = period > 1 || spacing.rowsPerYear < 100 ? gridPace(spacing) : null;
      const multiplies = scale === 'log' && !forecaster.takesLogs(settings);
      return {
        fit: forecaster.fit(layOut(rows, { pace, period }, settings), { period, multiplies }, settings),
        period,
        pace,
        start: { time: series.times[0], value: series.values[0], rows: levels.length },
      };
    },

    predict(rows, { horizons, firstCutoff }, state, settings) {
      const { series, scale } = rows;
      const steps = layOut(rows, state, settings);
      const { values } = steps;
      const places = steps.places.subarray(firstCutoff);
      const startsAlike = series.times[0] === state.start.time && series.values[0] === state.start.value;
      const settled = steps.places[Math.max(firstCutoff, Math.min(SETTLING_ROWS, state.start.rows) - 1)];
      const fit =
        (!startsAlike && forecaster.restart?.(values.subarray(0, settled + 1), state.fit)) || state.fit;
      const needsLogs = scale === 'log' && !forecaster.takesLogs(settings);
      const meanSquares = meanSoFar(squares(rowChanges(rows.levels))).subarray(firstCutoff);
      return forecaster.ahead(steps, fit, horizons, places[0]).map((ahead, index) => {
        const [changes, variances] = [new Float64Array(places.length), new Float64Array(places.length)];
        for (let i = 0; i < places.length; i++) {
          const [last, forecast] = [values[places[i]], ahead.meanAt(places[i])];
          const variance = ahead.varianceAt(places[i], forecast);
          changes[i] = needsLogs ? logChangeTo(last, forecast) : forecast - last;
          variances[i] = needsLogs ? logVarianceOf(last, forecast, variance) : variance;
        }
        return {
          mean: changes,
          variance: meanSquares.map((meanSquare) => horizons[index] * meanSquare),
          quantiles: normalQuantiles(changes, variances),
        };
      });
    },

    summarise: ({ fit }) => forecaster.summarise(fit),
  };
}
