export { openClient } from './client.ts';
export type { Needs } from './needs.ts';
export type { Batch } from './run-queue.ts';
export { serveRuns } from './serve-runs.ts';
export type { Handler } from './consumer.ts';
