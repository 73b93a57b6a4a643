export { readConfig } from './config.ts';
export { readSchema, type ReadOptions } from './options.ts';
export { csvOf } from './output/csv.ts';
export { parquetOf } from './output/parquet.ts';
export { forecastTable, predictionsTable } from './output/prediction-table.ts';
export { prepareFolder, writeFiles } from './output/write.ts';
export { read } from './read.ts';
export type { Source } from './sources.ts';
