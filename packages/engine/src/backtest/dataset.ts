import { randomUUID } from 'node:crypto';
import type { AlignedInput } from '../series/alignment.ts';
import { mapColumns, type Series } from '../series/series.ts';
import type { Spacing } from '../series/spacing.ts';

/** The target, and its inputs lined up with it. */
export interface Dataset {
  /** Tells a thread that it has met these data before. It decides no result. */
  id: string;
  target: Series;
  inputs: AlignedInput[];
  /** The target's. */
  spacing: Spacing;
}

function shared<Values extends Float64Array | Int32Array>(
  values: Values,
  Type: new (buffer: SharedArrayBuffer) => Values,
): Values {
  const copy = new Type(new SharedArrayBuffer(values.byteLength));
  copy.set(values);
  return copy;
}

/** Copies the data once into shared memory, so that jobs carry them to other threads for nothing. */
export function createDataset(target: Series, inputs: AlignedInput[], spacing: Spacing): Dataset {
  const column = (values: Float64Array): Float64Array => shared(values, Float64Array);
  const share = (series: Series): Series => {
    const copy = mapColumns(series, column);
    if (!series.revisions) return copy;
    const { known, times, values } = series.revisions;
    return { ...copy, revisions: { known: column(known), times: column(times), values: column(values) } };
  };
  return {
    id: randomUUID(),
    spacing,
    target: share(target),
    inputs: inputs.map((input) => ({
      ...input,
      series: share(input.series),
      rows: shared(input.rows, Int32Array),
    })),
  };
}
