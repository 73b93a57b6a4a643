import type { ForecastResult, Plan, TuneResult } from '@tapecast/engine';
import { forecastChunks, modelsIn, predictionChunks, type FileContent } from '@tapecast/io';
import { reportFile } from './report-files.ts';
import { scoreFile, tableFiles, type Format } from './table-files.ts';

/** The tables and the page of one series' run. */
export function runFiles(
  plan: Plan,
  result: ForecastResult | TuneResult,
  format: Format,
  signal?: AbortSignal,
): Record<string, FileContent> {
  const models = modelsIn(result);
  const tables = { predictions: predictionChunks(result, models), forecast: forecastChunks(result, models) };
  return {
    ...tableFiles(models, tables, format),
    ...scoreFile(() => result.details, format),
    ...reportFile(plan, result, signal),
  };
}
