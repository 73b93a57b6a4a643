export * from './diagnosis.ts';
export * from './figures.ts';
export * from './forecast.ts';
export * from './horizons.ts';
export type * from './passage.ts';
export * from './run.ts';
export * from './selection.ts';
export * from './verdict.ts';
