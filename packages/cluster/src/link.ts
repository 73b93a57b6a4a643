import { messageOf, TapecastError } from '@tapecast/engine';
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import type { Address } from './address.ts';
import { ioredis } from './libraries.ts';
import { COMMAND_TIMEOUT_MS } from './protocol.ts';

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

export async function openLink(address: Address, signal: AbortSignal): Promise<Link> {
  const ended = new AbortController();
  const connections = [0, 1].map(
    () =>
      new ioredis.Redis({
        ...address.options,
        db: address.db,
        // In this protocol a connection that has subscribed still takes commands.
        protocol: 3,
        maintNotifications: 'disabled',
        retryStrategy: null,
        maxRetriesPerRequest: null,
        disconnectTimeout: 100,
      }),
  );
  const close = (reason: unknown = new Error('the connection was closed')): void => {
    if (ended.signal.aborted) return;
    ended.abort(reason);
    for (const connection of connections) if (connection.status !== 'end') connection.disconnect();
  };
  for (const connection of connections) connection.on('error', close).on('end', close);

  const unwanted = AbortSignal.any([ended.signal, signal]);
  const withTimeout: Link['withTimeout'] = (work) =>
    pTimeout(work, {
      milliseconds: COMMAND_TIMEOUT_MS,
      message: `no answer in ${COMMAND_TIMEOUT_MS / 1000} seconds`,
      signal: unwanted,
    });
  try {
    await withTimeout(
      Promise.all(connections.map((each) => new Promise((ready) => each.once('ready', ready)))),
    );
  } catch (error) {
    close(error);
    throw error;
  }
  const [control, bulk] = connections;
  return { address, control, bulk, broken: ended.signal, withTimeout, close };
}

/** Replies that a later try may not get. */
const PASSING = /^(LOADING|BUSY|READONLY|MASTERDOWN)/;

/** The error to give if Redis has said no, and so it is of no use to try again. */
export function refusalIn(error: unknown, address: Address): TapecastError | undefined {
  if (!(error instanceof ioredis.ReplyError) || PASSING.test(messageOf(error))) return undefined;
  const said = messageOf(error);
  const [problem, remedy] = /^(WRONGPASS|NOAUTH)/.test(said)
    ? ['refused the login', 'Give its password in the URL or in TAPECAST_REDIS_PASSWORD.']
    : /\bOOM\b/.test(said)
      ? ['is out of memory', 'Raise its maxmemory.']
      : [`refused a command: ${address.quote(error)}`, 'Check the URL, and that this is Redis 6.2 or later.'];
  return new TapecastError('cluster-failed', `Redis at ${address.shown} ${problem}. ${remedy}`);
}
