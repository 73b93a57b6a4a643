import {
  concludeBacktest,
  packModel,
  type ForecastResult,
  type JobResult,
  type Plan,
  type SavedModel,
  type SeriesResult,
} from '@tapecast/engine';
import type { Chunk, TableColumns } from '@tapecast/io';
import { seriesRecord } from './run-record.ts';
import type { Format } from './table-files.ts';

/** What the caller needs of a series beside its summary. */
export interface Wanted {
  model?: boolean;
  /** The whole result, which is slow to copy. */
  result?: boolean;
  /** Its rows of the tables. */
  tables?: { columns: TableColumns; format: Format };
}

export interface Concluded {
  summary: SeriesResult;
  model?: SavedModel;
  result?: ForecastResult;
  tables?: { predictions: (Chunk | Uint8Array)[]; forecast: Chunk[]; record: object };
}

async function tablesOf(
  plan: Plan,
  result: ForecastResult,
  { columns, format }: NonNullable<Wanted['tables']>,
): Promise<Concluded['tables']> {
  // Most runs write no tables, so a worker loads the writers on first use.
  const { csvBytes, forecastChunks, predictionChunks } = await import('@tapecast/io');
  return {
    predictions: Array.from(predictionChunks(result, columns), (chunk) =>
      format === 'csv' ? csvBytes(chunk) : chunk,
    ),
    forecast: [...forecastChunks(result, columns)],
    record: seriesRecord(plan.dataset),
  };
}

/** Scores one series' fits. It runs on a worker, so that the caller's thread has little to do. */
export async function conclude(plan: Plan, results: JobResult[][][], wanted: Wanted): Promise<Concluded> {
  const { result, lastFits, unadjusted } = concludeBacktest(plan, results);
  const summary: SeriesResult & Partial<ForecastResult> = { ...result, ...unadjusted };
  delete summary.predictions;
  delete summary.fits;
  return {
    summary,
    model: wanted.model ? packModel(plan, result, lastFits) : undefined,
    result: wanted.result ? result : undefined,
    tables: wanted.tables && (await tablesOf(plan, result, wanted.tables)),
  };
}
