import { hostname } from 'node:os';
import { plural } from '@tapecast/words';
import type { Job } from 'bullmq';
import pTimeout from 'p-timeout';
import { backendOver, openBlocking } from './blocking.ts';
import { datasetCache } from './dataset-cache.ts';
import { faultIn, type Fault } from './fault.ts';
import { bullmq } from './libraries.ts';
import type { Link } from './link.ts';
import type { Needs } from './needs.ts';
import {
  HEARTBEAT_MS,
  channels,
  fields,
  SHUTDOWN_MS,
  PREFIX,
  jobDataSchema,
  type Outcome,
} from './protocol.ts';
import { storeFor } from './store.ts';

/** A job whose lock has not been renewed for this long goes to another worker. */
const LOCK_MS = 5000;
/** A job that this many workers have died on is given to no more. */
const MOST_DEATHS = 3;

/** What a worker does with the bytes. Either may throw, which fails the run. */
export interface Handler<Dataset> {
  threads: number;
  decode(bytes: Buffer): Dataset;
  answer(
    batch: { request: Buffer; datasets: Dataset[]; threads: number },
    needs: Needs,
    signal: AbortSignal,
  ): Promise<Buffer>;
}

export interface Consumer {
  /** Why Redis keeps it from taking jobs, if it does. */
  fault(): string | undefined;
  /** Stops its jobs and hands them back. */
  end(): Promise<void>;
}

/** Works on one run's queue. */
export function startConsumer<Dataset>(
  link: Link,
  run: string,
  needs: Needs,
  handler: Handler<Dataset>,
  log: (line: string) => void,
): Consumer {
  const { control, address } = link;
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, link.broken]);
  const store = storeFor(link, run);
  let answered = 0;

  async function fetch(field: string): Promise<Buffer> {
    const bytes = await store.get(field);
    if (bytes) return bytes;
    throw new Error('Its data are no longer in Redis, whose maxmemory-policy must be noeviction');
  }
  const datasetOf = datasetCache(
    (key) => fetch(fields.dataset(key)),
    (bytes) => handler.decode(bytes),
  );

  async function answer({ id = '', data, stalledCounter }: Job<unknown>): Promise<void> {
    if (stalledCounter >= MOST_DEATHS)
      throw new Error(`${MOST_DEATHS} workers have died on it, perhaps for lack of memory. See their logs`);
    const jobData = jobDataSchema.safeParse(data).data;
    if (!jobData) throw new Error('It is not a job of tapecast');
    const [request, ...datasets] = await Promise.all([
      fetch(fields.request(id)),
      ...jobData.datasets.map(datasetOf),
    ]);
    const reply = await handler.answer({ request, datasets, threads: jobData.threads }, needs, signal);
    await store.put(fields.reply(id), reply, { job: id });
    answered++;
  }

  async function take(job: Job<unknown>, token?: string): Promise<void> {
    try {
      await answer(job);
    } catch (error) {
      const refusal = faultIn(error, address);
      if (refusal?.passes) link.close(error);
      if (signal.aborted) {
        await job.moveToWait(token).catch(() => undefined);
        throw new bullmq.WaitingError();
      }
      // The job is not at fault if its run is over, or has been lost and will be enqueued again.
      if (!(await store.get(fields.needs))) return;
      const reason = refusal?.message ?? `${address.quote(error)}.`;
      log(`a job failed. ${reason}`);
      const outcome: Outcome = { job: job.id ?? '', failure: `A job failed on ${hostname()}. ${reason}` };
      await control.publish(channels.outcomes(run), JSON.stringify(outcome));
    }
  }

  let fault: string | undefined;
  let logged: string | undefined;
  function report({ message }: Fault): void {
    if (message !== logged) log(`cannot take jobs. ${message}`);
    fault = logged = message;
  }

  const blocking = openBlocking(address, report);
  const options = {
    connection: control,
    prefix: PREFIX,
    concurrency: handler.threads,
    lockDuration: LOCK_MS,
    lockRenewTime: 2 * HEARTBEAT_MS,
    runRetryDelay: SHUTDOWN_MS,
    skipStalledCheck: true,
  };
  const worker = new bullmq.Worker<unknown, void>(run, take, options, backendOver(control, blocking));
  worker.on('error', (error) => {
    // Other errors tell of a lost lock or of a run that has just ended. The client sees to both, and the link to a lost Redis.
    const refusal = faultIn(error, address);
    if (refusal?.passes) link.close(error);
    else if (refusal && !signal.aborted) report(refusal);
  });
  blocking.on('ready', () => (fault = undefined));
  worker.on('active', () => (fault = undefined));
  log('joined.');

  return {
    fault: () => fault,
    async end() {
      const closed = worker.close();
      ended.abort();
      // BullMQ would wait for it to open before closing it.
      if (blocking.status !== 'ready') blocking.disconnect();
      await pTimeout(closed, { milliseconds: SHUTDOWN_MS, message: false });
      log(`left after ${plural(answered, 'job')}.`);
    },
  };
}
