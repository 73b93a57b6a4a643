import { availableParallelism } from 'node:os';
import { abortedError, TapecastError } from '@tapecast/engine';
import { Piscina } from 'piscina';
import type { Reply, Request, Tasks } from './worker.ts';

/** Before it is known how many fits there are. */
const MOST_STARTED = 4;

type OnWorker = <Name extends keyof Tasks>(
  name: Name,
  args: Parameters<Tasks[Name]>,
  signal?: AbortSignal,
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

export interface ThreadPool {
  run: OnWorker;
  close(): Promise<void>;
}

/** Threads beyond `minThreads` stop after five idle seconds. Idle ones never keep the process alive. */
export function createThreadPool(minThreads: number, maxThreads: number): ThreadPool {
  const pool = new Piscina<Request, Reply>({
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads,
    maxThreads,
    idleTimeout: 5000,
    // Most arrays die young. A small nursery frees them before their bulk sets off a full collection.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
    // A worker that blocks between tasks never turns its event loop, where native objects are freed.
    atomics: 'disabled',
    // The caller's own flags, such as --input-type, can stop a worker from starting.
    execArgv: [],
  });
  // A thread that dies between tasks, as of a plugin's stray timer, is replaced and must not end the process.
  pool.on('error', () => undefined);
  return {
    async run<Name extends keyof Tasks>(
      name: Name,
      args: Parameters<Tasks[Name]>,
      signal?: AbortSignal,
    ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
      let reply: Reply;
      try {
        // A signal for each task, so that many at once do not look like a leak of listeners.
        reply = await pool.run({ name, args }, { signal: signal && AbortSignal.any([signal]) });
      } catch (cause) {
        throw signal?.aborted ? abortedError(cause) : cause;
      }
      if ('code' in reply) throw new TapecastError(reply.code, reply.message);
      return reply.value as Awaited<ReturnType<Tasks[Name]>>;
    },
    close: () => pool.destroy(),
  };
}

let shared: ThreadPool | undefined;
/** Tasks wait for it, or the pool would take a thread that is still loading for a busy one, and start another. */
let starting: Promise<unknown> = Promise.resolve();

const sharedPool = (): ThreadPool => (shared ??= createThreadPool(0, availableParallelism()));

/** Runs a task on the pool that all calls share. */
export const onWorker: OnWorker = (...task) => starting.then(() => sharedPool().run(...task));

/** Starts the worker threads, so that they load while the caller reads its data. They stop again after five idle seconds. */
export function startWorkers(most = MOST_STARTED): void {
  // A worker that cannot start fails the task that needs it.
  const count = Math.min(availableParallelism(), most);
  starting = Promise.allSettled(Array.from({ length: count }, () => sharedPool().run('ready', [])));
}
