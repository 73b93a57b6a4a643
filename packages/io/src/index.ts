export { readConfig } from './config.ts';
export { forecastCsv, predictionsCsv } from './prediction-table.ts';
export { read, type Source } from './read.ts';
export { prepareFolder, writeFiles } from './write.ts';
