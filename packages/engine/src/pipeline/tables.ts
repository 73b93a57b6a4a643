import type { Dataset } from '../backtest/dataset.ts';
import { resolveHorizons, type Horizon } from '../backtest/horizons.ts';
import type { Data } from '../backtest/selection.ts';
import { viewOf, type ViewSettings } from '../backtest/view.ts';
import { builtIn } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import type { Table } from '../features/table.ts';
import type { Settings } from '../options/settings.ts';
import type { Selection } from '../selection/selector.ts';
import { isoDate } from '../series/dates.ts';
import { positiveRows } from '../series/scale.ts';
import type { Outcome } from '../steps/step.ts';
import {
  assertOptionsUsed,
  composePipeline,
  FUNNEL,
  type PipelineSettings,
  type StageSpec,
} from './compose.ts';
import { fitting, heldOutStart, outcomeOf } from './fit.ts';
import { applySteps, makeColumns, type Frame } from './run.ts';

/** A row for each of the target's, holding only what was known at its close. NaN is missing. */
export interface FeatureTable {
  series: string;
  times: Float64Array;
  intraday: boolean;
  columns: { name: string; values: Float64Array }[];
}

export interface SelectResult {
  series: string;
  horizon: Horizon;
  /** The rows whose outcome is known, and the dates of the first and last of them. */
  rows: number;
  first: string;
  last: string;
  /** How many columns were made, and how many each step left. */
  stages: { name: string; columns: number }[];
  /** Those that passed the last selection, by their share of its scores. */
  features: { name: string; series: string[]; importance: number }[];
  /** Elimination's cross-validated loss. */
  curve: { columns: number; loss: number }[];
}

function prepared(
  data: Data,
  settings: ViewSettings & PipelineSettings,
  catalogue: Frame['catalogue'],
): [StageSpec[], Frame] {
  const { dataset } = viewOf(data, settings);
  const pipeline = composePipeline({ own: [], usual: ['risk', 'movement'] }, settings, dataset, catalogue);
  assertOptionsUsed(settings, pipeline);
  const { values } = dataset.target;
  return [
    pipeline,
    {
      dataset,
      catalogue,
      rows: values.length,
      scale: positiveRows(values) === values.length ? 'log' : 'difference',
    },
  ];
}

/** No step runs, since one that was fitted on all rows would put the future into the table. */
export function featureTable(
  data: Data,
  settings: ViewSettings & Omit<PipelineSettings, 'steps' | 'fill'>,
  catalogue = builtIn,
): FeatureTable {
  const [pipeline, frame] = prepared(data, { ...settings, steps: [], fill: 'last' }, catalogue);
  const { target, spacing } = frame.dataset;
  const columns = makeColumns(pipeline, frame, () => null)
    .flat()
    .map(({ name, values }) => {
      const known = values.slice();
      for (let row = 0; row < known.length; row++) if (!Number.isFinite(known[row])) known[row] = NaN;
      return { name, values: known };
    });
  return {
    series: target.name,
    times: target.times.slice(),
    intraday: spacing.unit === 'millisecond',
    columns,
  };
}

const FEWEST_OUTCOMES = 30;

/** A selection with what it was made of, for its charts. */
export interface Selected {
  result: SelectResult;
  dataset: Dataset;
  /** The columns of `result.features`. */
  table: Table;
  outcome: () => Outcome;
}

/** Fits the steps on all rows, and says what each left. */
export function selectFeatures(
  data: Data,
  settings: ViewSettings & PipelineSettings & Pick<Settings, 'horizons' | 'predict'>,
  threads = 1,
  catalogue = builtIn,
): Selected {
  const [pipeline, frame] = prepared(data, { ...settings, steps: settings.steps ?? FUNNEL }, catalogue);
  const { target, spacing } = frame.dataset;
  const [horizon] = resolveHorizons(settings.horizons ?? [1], spacing);
  const rows = frame.rows - horizon.rows;
  if (rows < FEWEST_OUTCOMES) {
    throw new TapecastError(
      'too-little-history',
      `Selection needs ${FEWEST_OUTCOMES} known outcomes, but ${target.name} has ${Math.max(rows, 0)} at this horizon.`,
    );
  }
  const lesson = {
    trainingRows: frame.rows,
    outcomeRows: frame.rows,
    heldOutFrom: heldOutStart(frame.rows),
    horizon: horizon.rows,
    predict: settings.predict,
    threads,
  };
  const { stateOf, states } = fitting(pipeline, frame, lesson);
  const made = makeColumns(pipeline, frame, stateOf);
  const sources = new Map(made.flat().map((column) => [column.name, column.sources]));
  const stages = [{ name: 'features', columns: sources.size }];
  let [kept, scores, curve] = [[...sources.keys()], new Map<string, number>(), [] as SelectResult['curve']];
  let survivors = made.flat();
  applySteps(pipeline, made, frame, stateOf, (spec, table) => {
    if (spec.name.startsWith('fill-')) return;
    stages.push({ name: spec.name, columns: table.length });
    // Components are mixtures, so the ranking stays that of the columns behind them.
    if (spec.name === 'pca') return;
    survivors = table;
    kept = table.map(({ name }) => name);
    for (const column of table) sources.set(column.name, column.sources);
    const state = (
      Object.hasOwn(builtIn.steps, spec.name) ? states[pipeline.indexOf(spec)] : {}
    ) as Partial<Selection>;
    if (state.scores) scores = new Map(state.scores.map((score, i) => [kept[i], score]));
    curve = state.curve ?? curve;
  });
  const total = kept.reduce((sum, name) => sum + (scores.get(name) ?? 0), 0);
  const features = kept.map((name) => ({
    name,
    series: sources.get(name) ?? [],
    importance: total > 0 ? (scores.get(name) ?? 0) / total : 1 / kept.length,
  }));
  const [first, last] = [0, rows - 1].map((row) =>
    isoDate(target.times[row], spacing.unit === 'millisecond'),
  );
  const result = {
    series: target.name,
    horizon,
    rows,
    first,
    last,
    stages,
    features: features.sort((a, b) => b.importance - a.importance),
    curve,
  };
  return { result, dataset: frame.dataset, table: survivors, outcome: () => outcomeOf(frame, lesson) };
}
