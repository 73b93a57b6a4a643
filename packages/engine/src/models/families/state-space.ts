import * as z from 'zod';
import type { Table } from '../../features/core/table.ts';
import { expandingMean } from '../../features/core/trailing.ts';
import { badOption } from '../../numeric/error.ts';
import { real, rowCount } from '../../numeric/schemas.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { RELATIVE_TOLERANCE } from '../../numeric/statistics/varies.ts';
import { NORMAL_QUANTILES, PROBABILITIES } from '../../scoring/distribution/distribution.ts';
import { fingerprintOf, fingerprintSchema, rescalingOf, type Fingerprint } from '../../series/fingerprint.ts';
import { naturalPeriod, onGrid } from '../../series/grid.ts';
import { levelsOf, rowChanges } from '../../series/scale.ts';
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
import { logChangeTo, logOffset } from '../core/on-log-scale.ts';

export const seasonOptions = {
  period: periodOption
    .optional()
    .describe('rows in a season, or 1 for none; by default from the spacing, if a test finds one'),
};

/** The target at even steps, with NaN at the gaps. */
export interface EvenSeries {
  values: Float64Array;
  /** Each column has at a step what was known at the one before, and so reaches one step further. */
  known: Table;
}

/** A forecast from a step, and the variance of its error. */
export interface StepForecast {
  meanAt(step: number): number;
  varianceAt(step: number, mean: number): number;
}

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
  /** Whether it was fitted on logs. */
  inLogs: z.boolean(),
  /** The first training row's time, and how many there were. */
  firstTime: real,
  rows: rowCount.min(1),
  /** The fingerprint of the training rows, to tell whether a split has rescaled the series since. */
  likeness: fingerprintSchema,
});
export type StateSpaceState<Fit> = z.output<typeof commonState> & { fit: Fit };

/** The rows in the units that were fitted. */
function asFitted(rows: Rows, fingerprint: Fingerprint): Rows {
  const factor = rows.scale === 'log' ? rescalingOf(rows.series, fingerprint) : 1;
  if (factor === 1) return rows;
  const values = rows.series.values.map((value) => value / factor);
  return { ...rows, series: { ...rows.series, values }, levels: levelsOf(values, 'log') };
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
  throw badOption(`A seasonal model of ${describeSpacing(spacing)} rows needs a \`period\` above 1.`);
}

/** Makes a model of a forecaster. Its errors are taken as normal, with a variance that does not change with time. */
export function stateSpaceModel<const Name extends string, Given, Options extends { period?: number }, Fit>(
  forecaster: Description<Name> & {
    options: z.ZodObject & z.ZodType<Options, Given>;
    state: z.ZodType<Fit>;
  } & Forecaster<NoInfer<Options>, NoInfer<Fit>>,
): Typed<Name, Given, Options, StateSpaceState<Fit>> {
  function layOut(
    { series, levels, table }: Rows,
    { calendar, period, inLogs }: Pick<StateSpaceState<Fit>, 'calendar' | 'period' | 'inLogs'>,
  ): EvenSeries & { places: Int32Array } {
    const { values, places } = onGrid(series.times, inLogs ? levels : series.values, calendar, period);
    // A first row that comes in the middle of its week starts the steps.
    const first = places[0];
    for (let row = 0; row < places.length; row++) places[row] -= first;
    const known = table.map((column) => {
      const later = new Float64Array(values.length - first + 1);
      for (let row = places.length - 1; row >= 0; row--) later[places[row] + 1] = column.values[row];
      return { ...column, values: later };
    });
    return { values: values.subarray(first), places, known };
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
      const layout = { period, calendar, inLogs: scale === 'log' && forecaster.takesLogs(settings) };
      const multiplies = scale === 'log' && !layout.inLogs;
      return {
        ...layout,
        fit: forecaster.fit(layOut(rows, layout), { period, multiplies }, settings),
        firstTime: series.times[0],
        rows: levels.length,
        likeness: fingerprintOf(series),
      };
    },

    predict(given, { horizons, firstCutoff }, state) {
      const rows = asFitted(given, state.likeness);
      const { series, scale, levels } = rows;
      const steps = layOut(rows, state);
      const places = steps.places.subarray(firstCutoff);
      const lasts = (state.inLogs ? levels : series.values).subarray(firstCutoff);
      const settled = steps.places[Math.max(firstCutoff, Math.min(MIN_HISTORY_ROWS, state.rows) - 1)];
      const fit =
        (series.times[0] !== state.firstTime &&
          forecaster.restart?.(steps.values.subarray(0, settled + 1), state.fit)) ||
        state.fit;
      const needsLogs = scale === 'log' && !state.inLogs;
      const meanSquares = expandingMean(squares(rowChanges(levels))).subarray(firstCutoff);
      return forecaster.ahead(steps, fit, horizons, places[0]).map((ahead, index) => {
        const [mean, ...quantiles] = Array.from(
          { length: 1 + PROBABILITIES.length },
          () => new Float64Array(places.length),
        );
        for (let i = 0; i < places.length; i++) {
          const forecast = ahead.meanAt(places[i]);
          const deviation = Math.sqrt(ahead.varianceAt(places[i], forecast));
          const change = needsLogs ? logChangeTo(lasts[i], forecast) : forecast - lasts[i];
          // Rounding must not put a series that stands still outside a range of no width.
          mean[i] = Math.abs(change) < RELATIVE_TOLERANCE * Math.abs(needsLogs ? 1 : lasts[i]) ? 0 : change;
          const unit = needsLogs ? deviation / (lasts[i] * Math.exp(change)) : deviation;
          for (let k = 0; k < quantiles.length; k++)
            quantiles[k][i] =
              mean[i] + (needsLogs ? logOffset(NORMAL_QUANTILES[k] * unit) : NORMAL_QUANTILES[k] * unit);
        }
        return { mean, variance: meanSquares.map((meanSquare) => horizons[index] * meanSquare), quantiles };
      });
    },

    summarise({ fit, inLogs }) {
      const summary = forecaster.summarise(fit);
      return inLogs && summary.coefficients?.length
        ? { ...summary, form: `${summary.form ?? ''} on logs` }
        : summary;
    },
  };
}
