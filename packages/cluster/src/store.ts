import { TapecastError } from '@tapecast/engine';
import type { Link } from './link.ts';
import { channels, fields, storeOf, type Outcome } from './protocol.ts';

/** Redis's own limit. It hangs up on anything longer. */
const MOST_BYTES = 512 * 2 ** 20;

// A write that comes after the run's end must not bring its key back.
const PUT = `
if redis.call('HEXISTS', KEYS[1], '${fields.needs}') == 0 then return end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
if ARGV[3] then redis.call('PUBLISH', ARGV[3], ARGV[4]) end`;

/** A run's datasets, requests and replies. */
export interface Store {
  /** An `outcome` is announced in the same step. */
  put(field: string, bytes: Buffer, outcome?: Outcome): Promise<void>;
  get(field: string): Promise<Buffer | null>;
  drop(...fields: string[]): Promise<unknown>;
}

export function storeFor({ bulk }: Link, run: string): Store {
  const key = storeOf(run);
  return {
    async put(field, bytes, outcome) {
      if (bytes.length > MOST_BYTES)
        throw new TapecastError(
          'cluster-failed',
          `A ${field.split(':')[0]} takes ${Math.round(bytes.length / 2 ** 20)} MB, and Redis's limit is 512 MB. Use fewer inputs or horizons, or run without \`redis\`.`,
        );
      const announcement = outcome ? [channels.outcomes(run), JSON.stringify(outcome)] : [];
      await bulk.eval(PUT, 1, key, field, bytes, ...announcement);
    },
    get: (field) => bulk.hgetBuffer(key, field),
    drop: (...names) => bulk.hdel(key, ...names),
  };
}
