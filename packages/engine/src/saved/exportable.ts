import type { Data } from '../backtest/selection.ts';
import { BASELINES, builtIn } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import { toMatrix } from '../features/table.ts';
import { varianceOf } from '../features/variance.ts';
import type { Readout } from '../heads/head.ts';
import { deviationsOf } from '../heads/targets.ts';
import type { Blueprint } from '../models/model.ts';
import { defaultLag } from '../series/alignment.ts';
import { isoDate } from '../series/dates.ts';
import { describeSpacing } from '../series/spacing.ts';
import { CLIP, type ColumnScalings } from '../steps/scale.ts';
import { newerData } from './newer-data.ts';
import { firstSoundRow, revive, savedRows, type Revived } from './revive.ts';
import type { SavedModel } from './saved-model.ts';

/** One saved network, ready for another library's format. */
export interface Exportable {
  name: string;
  members: (Blueprint & { readout: Readout })[];
  /** How to make its input and read its output, for people. */
  description: object;
  /** The input at the last row of the data, if any were given. */
  example?: object;
}

export const cannotExport = (name: string, what: string): TapecastError =>
  new TapecastError(
    'bad-option',
    `${name} cannot be exported: TensorFlow.js's layers cannot express ${what}.`,
  );

function chosen(all: Revived[], asked?: string): Revived {
  const own = all.filter(({ model }) => !BASELINES.includes(model));
  const found =
    asked === undefined ? (own.length > 1 ? undefined : all[0]) : all.find(({ name }) => name === asked);
  if (found) return found;
  const problem =
    asked === undefined ? 'The file holds several models' : `The file holds no model "${asked}"`;
  throw new TapecastError(
    'bad-option',
    `${problem}. Choose one with --model: ${own.map(({ name }) => name).join(', ')}.`,
  );
}

function blueprintsOf({ predict, horizons }: SavedModel, model: Revived): Exportable['members'] {
  const { name, definition, options, members, calibrations } = model;
  const refuse = (what: string): never => {
    throw cannotExport(name, what);
  };
  const rows = horizons.map((horizon) => horizon.rows);
  const wideningAt = (horizon: number): number[] => {
    const [inner, outer] = calibrations[rows.indexOf(horizon)]?.map(({ factor }) => factor) ?? [1, 1];
    return [outer, inner, 1, inner, outer];
  };
  return members.map(({ state }) => {
    const blueprint =
      definition.blueprint?.(state, options, rows, wideningAt) ??
      refuse('a model that is not one network. Fit one, as with --model lstm');
    const readout =
      'inexpressible' in blueprint.readout ? refuse(blueprint.readout.inexpressible) : blueprint.readout;
    if (predict === 'volatility') refuse('--predict volatility');
    if (predict === 'direction' && !readout.sigmoid)
      refuse(`--predict direction, unless ${name}.learn=direction`);
    return { ...blueprint, readout };
  });
}

function describe(
  saved: SavedModel,
  { name, model, options, pipeline, catalogue }: Revived,
  members: Exportable['members'],
): object {
  const [{ lookback, inputs, horizons, readout }] = members;

  return {
    model: { model, name, ...options },
    target: {
      name: saved.target.name,
      spacing: describeSpacing(saved.target.spacing),
      from: saved.target.first.date,
    },
    change: saved.target.scale === 'log' ? 'ln(later value / value)' : 'later value − value',
    input: {
      shape: [null, lookback, inputs],
      meaning:
        "[sample][row][column]: the target's last rows, oldest first. An input's columns are those of its latest row " +
        `that was public by then. They go through the pipeline, whose last step makes each middle + reach × clip((curve(value) − centre) / spread, ±${CLIP}), ` +
        'or middle where it is missing. A curve that is a number is a Yeo-Johnson power.',
      series: saved.inputs.map(({ name, spacing, lag = defaultLag(spacing), transform }) => ({
        name,
        spacing: describeSpacing(spacing),
        lag,
        transform,
      })),
      features: pipeline.flatMap(({ role, name }) =>
        role === 'feature' ? [catalogue.features[name].about] : [],
      ),
      pipeline: pipeline.slice(0, -1),
      columns: pipeline.findLast((stage) => stage.name === 'scale')?.state as ColumnScalings,
    },
    output: {
      shape: [null, members.length, horizons.length, readout.names.length],
      meaning: `[sample][member][horizon][value]. ${readout.meaning}`,
      horizons,
      values: readout.names,
      trends: readout.trends,
    },
    trainedTo: saved.trainedTo.date,
    verdict: {
      date: saved.verdict.date,
      scores: saved.verdict.scores.filter((score) => score.model === name),
    },
  };
}

function exampleOf(saved: SavedModel, model: Revived, { lookback, horizons }: Blueprint, data: Data): object {
  const { dataset } = newerData(saved, data);
  firstSoundRow(saved, [model], dataset);
  const { series, scale, table } = savedRows(saved, model, dataset);
  const last = series.times.length - 1;
  const variance = varianceOf(series, scale);
  return {
    cutoff: isoDate(series.times[last], saved.target.spacing.unit === 'millisecond'),
    value: series.values[last],
    deviations: horizons.map((horizon) => deviationsOf(variance, horizon, last)[0]),
    window: Array.from({ length: lookback }, (_, i) => {
      const row = last - lookback + 1 + i;
      return table.length > 0 ? [...toMatrix(table, row, row + 1)] : [0];
    }),
  };
}

export function exportableOf(
  saved: SavedModel,
  { model, data }: { model?: string; data?: Data },
  catalogue = builtIn,
): Exportable {
  const revived = chosen(revive(saved, catalogue), model);
  const members = blueprintsOf(saved, revived);
  return {
    name: revived.name,
    members,
    description: describe(saved, revived, members),
    example: data && exampleOf(saved, revived, members[0], data),
  };
}
