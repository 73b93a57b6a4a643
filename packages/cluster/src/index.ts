export { openClient, type Client } from './client.ts';
export type { Abilities, Needs } from './needs.ts';
export type { Batch } from './posting.ts';
export { serveRuns } from './serve-runs.ts';
export type { Handler } from './shift.ts';
