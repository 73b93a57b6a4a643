import type { Details } from '@tapecast/engine';
import {
  csvOf,
  parquetOf,
  scoresAsCsv,
  scoresAsParquet,
  type FileContent,
  type PredictionTable,
} from '@tapecast/io';

/** Each table under its name, with the format as its extension. */
export function tableFiles(
  tables: Record<string, PredictionTable>,
  format: 'csv' | 'parquet',
): Record<string, FileContent> {
  const encode = format === 'csv' ? csvOf : parquetOf;
  return Object.fromEntries(
    Object.entries(tables).map(([name, table]) => [`${name}.${format}`, encode(table)]),
  );
}

export async function scoreFile(
  details: Details[],
  format: 'csv' | 'parquet',
): Promise<Record<string, FileContent>> {
  return { [`scores.${format}`]: format === 'csv' ? scoresAsCsv(details) : await scoresAsParquet(details) };
}
