import type { Feature } from '../../features/core/feature.ts';
import type { Table } from '../../features/core/table.ts';
import { alignedColumns, type AlignedInput } from '../../series/alignment.ts';
import { datasetAt, screenedDataset, type Dataset } from '../../series/dataset.ts';
import type { Scale } from '../../series/scale.ts';
import { screenOf } from '../../series/screen.ts';
import { barColumns, sliceSeries, type Series } from '../../series/series.ts';
import { transformed } from '../../series/transform.ts';

/** Features need no fit, so a thread computes them once for all the folds of its latest dataset. */
const memories = [0, 1].map(() => ({ id: '', made: new Map<string, unknown>() }));

export function memoised<Value>({ id }: Dataset, key: string, make: () => Value): Value {
  // A dataset as it stood at some cutoff must not push out the whole one.
  const slot = Number(id.includes('@'));
  if (memories[slot].id !== id) memories[slot] = { id, made: new Map() };
  const { made } = memories[slot];
  if (!made.has(key)) made.set(key, make());
  return made.get(key) as Value;
}

/** The screened dataset, of which at least the first `rows` are as they were judged at the last of those. */
export function screenedUpTo(dataset: Dataset, rows: number): Dataset {
  const isRevised = revisedRows(dataset).includes(rows - 1);
  const seen = isRevised ? datasetAt(dataset, rows - 1) : dataset;
  return memoised(seen, 'screened', () => screenedDataset(seen));
}

export const revisedRows = (dataset: Dataset): number[] =>
  memoised(dataset, 'revised', () => screenOf(dataset.target, dataset.spacing).revised);

const inputOf = ({ series, rows }: AlignedInput): NonNullable<Table[number]['input']> => ({
  name: series.name,
  rows,
});

/** The target, then each input as the target's rows saw it. */
function alignedSeries(dataset: Dataset): Series[] {
  const { target, inputs } = dataset;
  const own = (series: Series): Record<string, Float64Array> => {
    const bars = barColumns.flatMap((name) =>
      series[name] && (series.transform ?? 1) === 1 ? [[name, series[name]] as const] : [],
    );
    return { values: transformed(series).values, ...Object.fromEntries(bars) };
  };
  return memoised(dataset, 'lined up', () => [
    target,
    ...inputs.map((input) => {
      const columns = Object.fromEntries(alignedColumns(input, own));
      const values = (columns.values as Float64Array | undefined) ?? target.values.map(() => NaN);
      return { ...columns, name: input.series.name, times: target.times, values };
    }),
  ]);
}

/** A column for each series, for the steps that act on them. */
export const seriesTable = (dataset: Dataset): Table =>
  alignedSeries(dataset).map(({ name, values }, i) => ({
    name,
    values,
    sources: [name],
    input: i > 0 ? inputOf(dataset.inputs[i - 1]) : undefined,
  }));

/** What the steps on series left. Highs, lows and volumes go along only if those did no more than fill. */
export interface Prepared {
  table: Table;
  keepsBars: boolean;
}

function seriesIn({ table, keepsBars }: Prepared, dataset: Dataset): Series[] {
  return table.map(({ name, values }, i) => ({
    ...(keepsBars && sliceSeries(alignedSeries(dataset)[i], 0, values.length)),
    name,
    times: dataset.target.times.subarray(0, values.length),
    values,
  }));
}

export function columnsOf(
  { of, compute }: { of: Feature['of']; compute: Feature['compute'] },
  options: Record<string, unknown>,
  dataset: Dataset,
  scale: Scale,
  prepared?: Prepared,
): Table {
  const { target, inputs, spacing } = dataset;
  const made = (series: Series): Record<string, Float64Array> =>
    compute(series, { scale, spacing, options, isTarget: series.name === target.name });
  const named = (sources: string[], prefix: string, columns: Iterable<[string, Float64Array]>): Table =>
    Array.from(columns, ([name, values]) => ({ name: prefix + name, values, sources }));
  if (of === 'target') return named([target.name], '', Object.entries(made(target)));
  if (of === 'every') {
    return (prepared ? seriesIn(prepared, dataset) : alignedSeries(dataset)).flatMap((series, i) =>
      named(prepared?.table[i].sources ?? [series.name], `${series.name}.`, Object.entries(made(series))),
    );
  }
  return inputs.flatMap((aligned) => {
    const input = inputOf(aligned);
    const columns = alignedColumns(aligned, (series) => made(transformed(series)));
    return named([input.name], `${input.name}.`, columns).map((column) => ({ ...column, input }));
  });
}
