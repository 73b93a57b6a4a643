import { csvOf, parquetOf, type FileContent, type PredictionTable } from '@tapecast/io';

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
