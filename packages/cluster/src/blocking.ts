import type { BackendFactory, RedisQueueBackend } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Address } from './address.ts';
import { connectTo } from './connection.ts';
import { connectionFault, type Fault } from './fault.ts';
import { bullmq } from './libraries.ts';
import { HEARTBEAT_MS, PREFIX } from './protocol.ts';

/** Redis answers a wait for a job within five seconds, even if there is none. */
const WAIT_TIMEOUT_MS = 10_000;

/**
 * The connection on which a worker waits for one run's jobs. It reconnects by itself, so that no job is lost when
 * Redis refuses it or closes it for being idle.
 */
export function openBlocking(address: Address, onFault: (fault: Fault) => void): Redis {
  let lastError: unknown;
  return connectTo(address, (error) => (lastError = error), {
    socketTimeout: WAIT_TIMEOUT_MS,
    retryStrategy(attempt) {
      const error = lastError ?? new Error('the connection was closed');
      lastError = undefined;
      if (attempt === 1) return 0;
      onFault(connectionFault(error, address));
      return HEARTBEAT_MS;
    },
  });
}

/** Has a BullMQ worker wait for jobs on `blocking`. Otherwise it opens a connection that its owner cannot watch or close. */
export const backendOver =
  (control: Redis, blocking: Redis): BackendFactory<RedisQueueBackend> =>
  (name, options) => {
    const keys = new bullmq.QueueKeys(PREFIX);
    return new bullmq.RedisQueueBackend(
      new bullmq.RedisConnection(control, { shared: true, blocking: false, skipVersionCheck: true }),
      name,
      keys.getKeys(name),
      (type) => keys.toKey(name, type),
      options,
      new bullmq.RedisConnection(blocking, { skipVersionCheck: true }),
    );
  };
