import * as z from 'zod';
import { abilitiesSchema } from './needs.ts';

/** How often clients and workers show that they are there. */
export const HEARTBEAT_MS = 1000;
/** The longest that Redis may take over a small command. */
export const COMMAND_TIMEOUT_MS = 5000;
/** The longest that tidying up may delay a stop. */
export const SHUTDOWN_MS = 400;

export const PREFIX = 'tapecast';
/** The set of the runs that have keys. Each run is a BullMQ queue, named by its id. */
export const RUNS = `${PREFIX}:runs`;

/** A run's hash of bulk bytes. It expires unless its client renews it, and the run lasts only as long as it does. */
export const storeOf = (run: string): string => `${PREFIX}:${run}:store`;
export const fields = {
  needs: 'needs',
  dataset: (key: string): string => `dataset:${key}`,
  request: (job: string): string => `request:${job}`,
  reply: (job: string): string => `reply:${job}`,
};

/** All of a server's databases share its channels. */
export const channels = {
  /** Says that a run has begun or ended. */
  runs: (db: number): string => `${PREFIX}:${db}:runs`,
  workers: (db: number): string => `${PREFIX}:${db}:workers`,
  outcomes: (run: string): string => `${PREFIX}:${run}:outcomes`,
};

/** Workers of every version must be understood, so fields may be added but never changed. One with no threads has left. */
export const heartbeatSchema = abilitiesSchema.extend({
  id: z.string(),
  threads: z.int().min(0).max(4096),
  /** By run, why Redis keeps the worker from taking its jobs. */
  faults: z.record(z.string(), z.string()).optional(),
});
export type Heartbeat = z.output<typeof heartbeatSchema>;

/** What BullMQ holds of a batch. */
export const jobDataSchema = z.strictObject({ datasets: z.array(z.string()), threads: z.int().min(1) });
export type JobData = z.output<typeof jobDataSchema>;

/** Without a `failure`, the reply is in the store. */
export const outcomeSchema = z.object({ job: z.string(), failure: z.string().optional() });
export type Outcome = z.output<typeof outcomeSchema>;

/** Undefined if the text is no such message. */
export function messageIn<Message>(text: string, schema: z.ZodType<Message>): Message | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
