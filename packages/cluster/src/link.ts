import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import type { Address } from './address.ts';
import { UNFIT_MODES } from './causes.ts';
import { connectTo } from './connection.ts';
import { connectionFault, Fault } from './fault.ts';
import { COMMAND_TIMEOUT_MS, RUNS } from './protocol.ts';

/** Redis closes a connection that is idle for longer than its `timeout`, which may be one second. */
const PING_MS = 500;

/** The connections to Redis, until either fails. Nothing is sent again behind the owner's back: it opens a new link and starts afresh. */
export interface Link {
  address: Address;
  /** For the queue and the channels. */
  control: Redis;
  /** For bulk bytes, so that they hold up no lock and no heartbeat. */
  bulk: Redis;
  /** Aborts, with the reason, when the link fails or is closed. */
  broken: AbortSignal;
  /** Rejects if the work takes longer than a sound Redis would. */
  withTimeout<Result>(work: Promise<Result>): Promise<Result>;
  close(reason?: unknown): void;
}

/** Throws if the server is of no use to tapecast, so that an idle worker learns of it too. */
async function checkServer(redis: Redis, address: Address): Promise<void> {
  const hello = await redis.hello(3);
  const unfit = UNFIT_MODES[String(hello[hello.indexOf('mode') + 1])];
  if (unfit) throw new Fault(address, unfit);
  // A write that changes nothing.
  await redis.srem(RUNS, '');
}

/** Rejects with a `Fault`. */
export async function openLink(address: Address, signal: AbortSignal): Promise<Link> {
  const ended = new AbortController();
  const close = (reason: unknown = new Error('the connection was closed')): void => {
    if (ended.signal.aborted) return;
    ended.abort(reason);
    clearInterval(pings);
    for (const connection of connections) if (connection.status !== 'end') connection.disconnect();
  };
  const connections = [0, 1].map(() => connectTo(address, close).on('end', close));
  const [control, bulk] = connections;
  // The control connection has its heartbeats. A ping that is refused has still done its work.
  const pings = setInterval(() => void bulk.ping().catch(() => undefined), PING_MS);

  const unwanted = AbortSignal.any([ended.signal, signal]);
  const withTimeout: Link['withTimeout'] = (work) =>
    pTimeout(work, {
      milliseconds: COMMAND_TIMEOUT_MS,
      message: `no answer in ${COMMAND_TIMEOUT_MS / 1000} seconds`,
      signal: unwanted,
    });
  try {
    const opened = Promise.all(connections.map((each) => new Promise((ready) => each.once('ready', ready))));
    await withTimeout(opened.then(() => checkServer(control, address)));
  } catch (error) {
    close(error);
    throw connectionFault(error, address);
  }
  return { address, control, bulk, broken: ended.signal, withTimeout, close };
}
