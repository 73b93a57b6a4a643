import { randomUUID } from 'node:crypto';
import { TapecastError } from '@tapecast/engine';
import type { Queue } from 'bullmq';
import { bullmq } from './libraries.ts';
import type { Link } from './link.ts';
import type { Needs } from './needs.ts';
import {
  HEARTBEAT_MS,
  channels,
  fields,
  messageIn,
  outcomeSchema,
  PREFIX,
  RUNS,
  storeOf,
} from './protocol.ts';
import type { Outcome, JobData } from './protocol.ts';
import { storeFor, type Store } from './store.ts';

/** How long a run outlives a client that has fallen silent. */
const LEASE_MS = 15_000;
/** A dataset that no job has needed for this many beats is dropped. It is sent again if one does. */
const UNUSED_BEATS = 3;

export interface Batch {
  request: Buffer;
  /** Equal keys mean equal bytes. */
  datasets: { key: string; bytes(): Buffer }[];
  /** How many cores may share a fit. */
  threads: number;
}

interface Sent {
  stored: Promise<void>;
  users: number;
  unusedBeats: number;
}

/** A run's job queue and data in Redis, for the life of one connection. */
export class RunQueue {
  readonly id = randomUUID();
  readonly #store: Store;
  readonly #queue: Queue<JobData>;
  readonly #datasets = new Map<string, Sent>();
  readonly #awaited = new Map<string, { queued: boolean; settle(outcome: Outcome): void }>();
  #jobs = 0;

  constructor(readonly link: Link) {
    this.#store = storeFor(link, this.id);
    const options = {
      connection: link.control,
      prefix: PREFIX,
      skipVersionCheck: true,
      skipMetasUpdate: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      // The client looks for stalled jobs, since a worker that did so would leave a key behind. Workers set the limit.
      stalledInterval: HEARTBEAT_MS / 2,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    };
    this.#queue = new bullmq.Queue<JobData>(this.id, options).on('error', (error) => link.close(error));
    link.control.on('message', (channel, text) => {
      const outcome = channel === channels.outcomes(this.id) && messageIn(text, outcomeSchema);
      if (outcome) this.#hear(outcome);
    });
  }

  /** Publishes the run, and returns the number of workers that are subscribed. */
  async announce(needs: Needs): Promise<number> {
    const { control, address } = this.link;
    await control.subscribe(channels.outcomes(this.id), channels.workers(address.db));
    const store = storeOf(this.id);
    const steps = control.multi().hset(store, fields.needs, JSON.stringify(needs));
    await steps
      .pexpire(store, LEASE_MS)
      .sadd(RUNS, this.id)
      .exec()
      .catch((error: unknown) => {
        // A transaction that is refused says only that it was.
        throw (error as { previousErrors?: Error[] }).previousErrors?.[0] ?? error;
      });
    return control.publish(channels.runs(address.db), this.id);
  }

  /** Gives a worker's reply. It never settles if the link breaks in the meantime. */
  async ask({ request, datasets, threads }: Batch): Promise<Buffer> {
    const job = `batch-${++this.#jobs}`;
    const sent = datasets.map((dataset) => this.#use(dataset));
    await Promise.all([...sent.map(({ stored }) => stored), this.#store.put(fields.request(job), request)]);
    const { failure } = await new Promise<Outcome>((settle, reject) => {
      const awaited = { queued: false, settle };
      this.#awaited.set(job, awaited);
      const jobData = { datasets: datasets.map(({ key }) => key), threads };
      this.#queue.add('batch', jobData, { jobId: job }).then(() => (awaited.queued = true), reject);
    });
    if (failure !== undefined) throw new TapecastError('cluster-failed', failure);
    const [reply] = await Promise.all([
      this.#store.get(fields.reply(job)),
      this.#store.drop(fields.request(job), fields.reply(job)),
    ]);
    for (const dataset of sent) dataset.users--;
    if (!reply) throw new Error('a reply was lost');
    return reply;
  }

  /** Renews the lease, and hands the jobs of dead workers to others. Throws if Redis has lost any of the run. */
  async beat(): Promise<void> {
    const { control } = this.link;
    this.#dropUnused();
    const queued = [...this.#awaited].filter(([, { queued }]) => queued);
    const [renewed, held] = await Promise.all([
      control.pexpire(storeOf(this.id), LEASE_MS),
      this.#queue.getJobCountByTypes('wait', 'active'),
      this.#queue.getBackend().moveStalledJobsToWait(),
    ]);
    // A job's outcome comes down this same connection before the job leaves the queue.
    if (!renewed || held < queued.filter(([job]) => this.#awaited.has(job)).length)
      throw new Error("the run's keys were lost, as when maxmemory-policy is not noeviction");
    // This fails if Redis is full, when workers could not take a job either.
    await control.sadd(RUNS, this.id);
  }

  #hear(outcome: Outcome): void {
    const awaited = this.#awaited.get(outcome.job);
    this.#awaited.delete(outcome.job);
    awaited?.settle(outcome);
  }

  #use(dataset: Batch['datasets'][number]): Sent {
    const sent = this.#datasets.get(dataset.key) ?? {
      stored: this.#store.put(fields.dataset(dataset.key), dataset.bytes()),
      users: 0,
      unusedBeats: 0,
    };
    this.#datasets.set(dataset.key, sent);
    sent.users++;
    sent.unusedBeats = 0;
    return sent;
  }

  #dropUnused(): void {
    for (const [key, sent] of this.#datasets) {
      if (sent.users > 0 || ++sent.unusedBeats < UNUSED_BEATS) continue;
      this.#datasets.delete(key);
      this.#store.drop(fields.dataset(key)).catch((error: unknown) => this.link.close(error));
    }
  }
}
