export { openClient } from './client.ts';
export type { Needs } from './needs.ts';
export type { Batch } from './posting.ts';
export { serveRuns } from './serve-runs.ts';
export type { Handler } from './shift.ts';
