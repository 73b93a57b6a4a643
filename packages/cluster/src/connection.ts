import { connect, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import type { Redis, RedisOptions } from 'ioredis';
import type { Address } from './address.ts';
import { ioredis } from './libraries.ts';

/** How long a closing socket waits for Redis to close its side. */
const DISCONNECT_MS = 100;

/** Every connection is made here, so that none has an error that nothing listens for. */
export function connectTo(
  { options, db }: Address,
  onError: (error: unknown) => void,
  retries: Pick<RedisOptions, 'retryStrategy' | 'socketTimeout'> = { retryStrategy: null },
): Redis {
  const { host, port, tls } = options;

  // ioredis hears only a socket's first error. A TLS socket can have a second, which would end the process.
  class Connector extends ioredis.AbstractConnector {
    constructor() {
      super(DISCONNECT_MS);
    }

    connect(): Promise<Socket> {
      this.stream = tls ? connectTls({ host, port, ...tls }) : connect({ host, port });
      return Promise.resolve(this.stream.on('error', (error: Error) => (this.firstError ??= error)));
    }
  }

  const redis = new ioredis.Redis({
    ...options,
    ...retries,
    Connector,
    // In this protocol a connection that has subscribed still takes commands.
    protocol: 3,
    maintNotifications: 'disabled',
    maxRetriesPerRequest: null,
    // That check needs INFO, which an ACL often denies, and would hide that Redis is loading.
    enableReadyCheck: false,
    // With more than one command in the handshake, the reply of a Redis at its maxclients is lost. So SELECT comes after.
    disableClientInfo: true,
  });
  if (db > 0) redis.once('ready', () => void redis.select(db).catch(onError));
  return redis.on('error', onError);
}
