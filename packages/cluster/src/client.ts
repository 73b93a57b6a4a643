import { setTimeout as sleep } from 'node:timers/promises';
import { abortedError, messageOf, TapecastError } from '@tapecast/engine';
import pTimeout from 'p-timeout';
import { addressOf, type Address } from './address.ts';
import { connectionFault, faultIn } from './fault.ts';
import { openLink, type Link } from './link.ts';
import type { Needs } from './needs.ts';
import { RunQueue, type Batch } from './run-queue.ts';
import {
  COMMAND_TIMEOUT_MS,
  HEARTBEAT_MS,
  channels,
  heartbeatSchema,
  messageIn,
  SHUTDOWN_MS,
} from './protocol.ts';
import { WorkerRegistry } from './worker-registry.ts';
import { erase, sweep } from './sweep.ts';

/** How long a run waits for Redis to come back. */
const OUTAGE_MS = 15_000;
/** How often it may reconnect with no reply in between. */
const MOST_RECONNECTS = 5;
const RETRY_MS = 250;

interface PendingBatch {
  batch: Batch;
  resolve: (reply: Buffer) => void;
  reject: (error: unknown) => void;
}

/**
 * One run on a cluster. The client alone knows what is still to do. Whenever Redis fails it, it enqueues that again under a
 * new id, so that nothing depends on what Redis has kept.
 */
export class Client {
  /** Settles once the workers have answered and one can take the run, or the run has failed. */
  readonly served: Promise<void>;
  readonly #registry: WorkerRegistry;
  readonly #pending = new Set<PendingBatch>();
  readonly #ended = new AbortController();
  readonly #listeners: (() => void)[] = [];
  /** The ids that may have keys in Redis. */
  readonly #queueIds = new Set<string>();
  readonly #connectionLoop: Promise<void>;
  #runQueue?: RunQueue;
  #reconnects = 0;
  #start?: () => void;

  constructor(
    private readonly address: Address,
    private readonly needs: Needs,
    private readonly signal: AbortSignal,
  ) {
    this.#registry = new WorkerRegistry(needs, address.shown);
    const { signal: ended } = this.#ended;
    this.served = new Promise((resolve, reject) => {
      this.#start = resolve;
      ended.addEventListener('abort', () => reject(ended.reason as TapecastError));
    });
    if (signal.aborted) void this.close();
    signal.addEventListener('abort', () => void this.close(), { signal: ended });
    this.#connectionLoop = this.#stayConnected();
  }

  /** Of all the workers that can take the run. */
  get threads(): number {
    return this.#registry.threads;
  }

  onMoreThreads(listener: () => void): void {
    this.#listeners.push(listener);
  }

  ask(batch: Batch): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.#ended.signal.throwIfAborted();
      const pending = { batch, resolve, reject };
      this.#pending.add(pending);
      this.#send(pending);
    });
  }

  /** Takes the run out of Redis. What an abort leaves no time for, the workers do. */
  async close(): Promise<void> {
    this.#end(abortedError());
    await this.#connectionLoop;
  }

  #end(error: TapecastError): void {
    this.#ended.abort(error);
    for (const { reject } of this.#pending) reject(error);
    this.#pending.clear();
  }

  #send(pending: PendingBatch): void {
    const runQueue = this.#runQueue;
    runQueue?.ask(pending.batch).then(
      (reply) => {
        this.#reconnects = 0;
        this.#pending.delete(pending);
        pending.resolve(reply);
      },
      (error: unknown) => {
        if (!this.#endsRun(error)) runQueue.link.close(error);
      },
    );
  }

  /** Ends the run, unless reconnecting may get past the error. */
  #endsRun(error: unknown): boolean {
    const fault = faultIn(error, this.address);
    if (error instanceof TapecastError) this.#end(error);
    else if (fault && !fault.passes) this.#end(new TapecastError('cluster-failed', fault.message));
    return this.#ended.signal.aborted;
  }

  async #stayConnected(): Promise<void> {
    const { signal } = this.#ended;
    const start = performance.now();
    let lostAt: number | undefined;
    while (!signal.aborted) {
      let link: Link | undefined;
      try {
        link = await openLink(this.address, signal);
        await this.#keepAlive(link);
      } catch (caught) {
        const error: unknown = link?.broken.reason ?? caught;
        if (this.#runQueue) lostAt = performance.now();
        this.#runQueue = undefined;
        if (this.#endsRun(error)) {
          if (link) await this.#withdraw(link);
          return;
        }
        const message =
          lostAt === undefined ? this.#failureToStart(error, start) : this.#failureToRecover(error, lostAt);
        if (message) this.#end(new TapecastError('cluster-failed', message));
      } finally {
        link?.close();
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Undefined while it is of use to try again, as when Redis is there but still loading. */
  #failureToStart(error: unknown, start: number): string | undefined {
    const { isReply, message } = connectionFault(error, this.address);
    if (isReply && performance.now() < start + COMMAND_TIMEOUT_MS) return undefined;
    return `${message} To fit on this machine, run without \`redis\`.`;
  }

  /** Undefined while it is of use to try again. */
  #failureToRecover(error: unknown, lostAt: number): string | undefined {
    if (performance.now() < lostAt + OUTAGE_MS && this.#reconnects <= MOST_RECONNECTS) return undefined;
    const { said = this.address.quote(error), remedy = 'Mend it and rerun.' } =
      faultIn(error, this.address) ?? {};
    return `Redis at ${this.address.shown} failed during the run and did not recover: ${said}. ${remedy}`;
  }

  /** Workers that Redis has no room for cannot say so, so this connects as one would. */
  async #checkRoomForWorker(signal: AbortSignal): Promise<void> {
    try {
      (await openLink(this.address, signal)).close();
    } catch (error) {
      signal.throwIfAborted();
      throw new TapecastError('cluster-failed', `No worker can connect. ${messageOf(error)}`);
    }
  }

  /** Announces the run and renews its lease. It ends only by throwing. */
  async #keepAlive(link: Link): Promise<never> {
    let subscribers = Infinity;
    // Waits up to a heartbeat for every worker, so that the run starts at its full concurrency.
    const startIfAnswered = (): void => {
      if (this.threads > 0 && this.#registry.workers >= subscribers) this.#start?.();
    };
    link.control.on('message', (channel, text) => {
      const heartbeat = channel === channels.workers(this.address.db) && messageIn(text, heartbeatSchema);
      if (!heartbeat) return;
      const before = this.threads;
      this.#registry.hear(heartbeat, this.#runQueue?.id);
      if (this.threads > before) for (const listener of this.#listeners) listener();
      startIfAnswered();
    });
    await link.withTimeout(this.#eraseQueues(link));
    const runQueue = new RunQueue(link);
    this.#queueIds.add(runQueue.id);
    subscribers = await link.withTimeout(runQueue.announce(this.needs));
    this.#runQueue = runQueue;
    this.#reconnects++;
    for (const pending of this.#pending) this.#send(pending);
    const signal = AbortSignal.any([this.#ended.signal, link.broken]);
    for (;;) {
      startIfAnswered();
      await sleep(HEARTBEAT_MS, undefined, { signal });
      subscribers = 0;
      await link.withTimeout(runQueue.beat());
      try {
        this.#registry.beat();
      } catch (error) {
        if (this.#registry.workers === 0) await this.#checkRoomForWorker(signal);
        throw error;
      }
    }
  }

  /** Also deletes the keys of expired runs. */
  async #eraseQueues({ control }: Link): Promise<void> {
    for (const id of this.#queueIds) await erase(control, id);
    this.#queueIds.clear();
    await sweep(control);
  }

  async #withdraw(link: Link): Promise<void> {
    const erased = this.#eraseQueues(link).then(() =>
      link.control.publish(channels.runs(this.address.db), ''),
    );
    const { signal } = this;
    const bound = signal.aborted
      ? { milliseconds: SHUTDOWN_MS }
      : { milliseconds: COMMAND_TIMEOUT_MS, signal };
    await pTimeout(erased, bound).catch(() => undefined);
  }
}

/** Resolves once there is a worker that can take the run. */
export async function openClient(
  url: string,
  needs: Needs,
  signal = new AbortController().signal,
): Promise<Client> {
  const client = new Client(addressOf(url), needs, signal);
  try {
    await client.served;
  } catch (error) {
    await client.close();
    throw error;
  }
  return client;
}
