import * as z from 'zod';
import { ones } from '../../estimation/regression.ts';
import { columnsNamed, type Table } from '../../features/table.ts';
import { varianceOf } from '../../features/variance.ts';
import { stretchOf } from '../../heads/risk.ts';
import { LARGEST_VARIANCE_RATIO } from '../../heads/risk-loss.ts';
import { deviationsOf, WARM_UP } from '../../heads/targets.ts';
import { combineColumns } from '../../kernels/linear.ts';
import { comingVariances } from '../../series/outcomes.ts';
import type { Series } from '../../series/series.ts';
import { scalingsOf, scaledBy, type ColumnScalings } from '../../steps/scale.ts';
import type { Rows } from '../model.ts';
import { pickRegressors, regressorInputs, regressors, rowsWithin } from '../regressors.ts';
import { volatilityModel } from '../volatility.ts';
import { eventsOf, LONGEST_HORIZON, quarterlyRhythm, reportsDue } from './earnings.ts';
import { qlikeFit } from './qlike-fit.ts';
import { FLOOR, signsOf } from './signs.ts';

/** One horizon's regression, on a constant and then the columns that are named. */
interface Regression {
  /** Of the columns on earnings reports, where they are used. */
  reports: ColumnScalings;
  names: string[];
  weights: Float64Array;
}

export interface LinearRisk {
  signs: ColumnScalings;
  regressions: Regression[];
}

/** Stocks come well above this, and indices, currencies and noise near 1. */
const CLEAR_RHYTHM = 1.2;

/** It grows as the outcomes that do not overlap grow few. */
const penaltyFor = (rows: number, horizon: number): number => 0.1 + (10 * horizon) / rows;

const tableOf = (columns: Record<string, Float64Array>): Table =>
  Object.entries(columns).map(([name, values]) => ({ name: `own ${name}`, values, sources: [] }));

interface Measured {
  signs: Table;
  events: Float64Array;
  reportsAt(horizon: number): Table;
}

/** A fit and its forecasts of the training rows ask for the same ones. */
const measured = new WeakMap<Series, Measured>();

function measure({ series, scale }: Rows): Measured {
  let found = measured.get(series);
  if (found) return found;
  const events = eventsOf(series, scale);
  let due: ReturnType<typeof reportsDue> | undefined;
  found = {
    signs: tableOf(signsOf(series, scale)),
    events,
    reportsAt: (horizon) => tableOf((due ??= reportsDue(events))(horizon)),
  };
  measured.set(series, found);
  return found;
}

const withConstant = (table: Table, rows: number): Float64Array[] => [
  ones(rows),
  ...table.map(({ values }) => values),
];

/** The variance ahead, as σ² suggests it, times e to a linear function of recent bars, volume and due earnings reports. */
export const linearRisk = volatilityModel(z.strictObject({ regressors }), {
  inputs: regressorInputs,
  fewestRows: (horizon) => WARM_UP + 60 + horizon,

  symmetry: 0.5,

  fit(rows, horizons, options): LinearRisk {
    const { series, scale, levels, table } = rows;
    const own = measure(rows);
    const signs = scalingsOf(own.signs);
    const scaledSigns = scaledBy(own.signs, signs);
    const hasReports = quarterlyRhythm(own.events) > CLEAR_RHYTHM;
    const regressions = horizons.map((horizon) => {
      const deviations = deviationsOf(varianceOf(series, scale), horizon, WARM_UP);
      const ratios = comingVariances(levels, horizon).slice(WARM_UP);
      // A series that has not moved yet does as expected.
      for (let i = 0; i < ratios.length; i++)
        ratios[i] = deviations[i] > 0 ? Math.min(ratios[i] / deviations[i] ** 2, LARGEST_VARIANCE_RATIO) : 1;
      const known = (columns: Table): Table => rowsWithin(columns, WARM_UP, WARM_UP + ratios.length);
      const fitOn = (columns: Table): ReturnType<typeof qlikeFit> =>
        qlikeFit(withConstant(known(columns), ratios.length), ratios, penaltyFor(levels.length, horizon));
      const due = hasReports && horizon <= LONGEST_HORIZON ? own.reportsAt(horizon) : [];
      const reports = scalingsOf(due);
      const columns = [...scaledSigns, ...scaledBy(due, reports)];
      const { weights, misses } = fitOn(columns);
      const left = table.length > 0 ? misses.map((miss) => Math.log(miss + FLOOR)) : misses;
      const picked = pickRegressors(known(table), left, options.regressors, horizon).map(({ name }) => name);
      return {
        reports,
        names: [...columns.map(({ name }) => name), ...picked],
        weights: picked.length > 0 ? fitOn([...columns, ...columnsNamed(table, picked)]).weights : weights,
      };
    });
    return { signs, regressions };
  },

  expect(rows, horizons, first, { signs, regressions }) {
    const own = measure(rows);
    const later = (table: Table): Table => rowsWithin(table, first, Infinity);
    const shared = [...later(rows.table), ...scaledBy(later(own.signs), signs)];
    return regressions.map(({ reports, names, weights }, index) => {
      const due = reports.length > 0 ? scaledBy(later(own.reportsAt(horizons[index])), reports) : [];
      const variance = deviationsOf(varianceOf(rows.series, rows.scale), horizons[index], first);
      const [logs] = combineColumns(
        [weights],
        withConstant(columnsNamed([...shared, ...due], names), variance.length),
      );
      for (let i = 0; i < variance.length; i++) variance[i] *= variance[i] * stretchOf(logs[i]);
      return { mean: new Float64Array(variance.length), variance };
    });
  },

  summarise: ({ regressions: [{ reports, names, weights }] }) => ({
    form: `a regression of the log variance on ${names.length} columns${reports.length > 0 ? ', which expects earnings reports' : ''}`,
    figures: {},
    curves: {},
    coefficients: ['constant', ...names].map((name, i) => ({
      name: name.replace(/^own /, ''),
      value: weights[i],
      standardError: null,
    })),
  }),
});
