import { concludeBacktest, packModel, partOf } from '@tapecast/engine';
import type { ForecastResult, JobResult, PanelPart, Plan, SavedModel } from '@tapecast/engine';
import { csvBytes, forecastChunks, predictionChunks, type Chunk } from '@tapecast/io';
import { seriesRecord } from '../run-record.ts';

/** What the caller needs of each series beside its part. */
export interface Wanted {
  model?: boolean;
  /** The whole result, which is slow to copy. */
  result?: boolean;
  /** Its rows of the tables, with columns for these models. */
  tables?: { models: string[]; format: 'csv' | 'parquet' };
}

export interface Concluded {
  part: PanelPart;
  model?: SavedModel;
  result?: ForecastResult;
  tables?: { predictions: (Chunk | Uint8Array)[]; forecast: Chunk[]; record: object };
}

/** Runs on a worker, so that the caller's thread has little to do for a series. */
export function concludeSeries(
  plan: Plan,
  results: JobResult[][][],
  { tables, ...wanted }: Wanted,
): Concluded {
  const { result, lastFits } = concludeBacktest(plan, results);
  return {
    // The verdicts of the part are changed later, and those of the result must not be.
    part: partOf(wanted.result ? structuredClone(result) : result),
    model: wanted.model ? packModel(plan, result, lastFits) : undefined,
    result: wanted.result ? result : undefined,
    tables: tables && {
      predictions: Array.from(predictionChunks(result, tables.models), (chunk) =>
        tables.format === 'csv' ? csvBytes(chunk) : chunk,
      ),
      forecast: [...forecastChunks(result, tables.models)],
      record: seriesRecord(plan.dataset),
    },
  };
}
