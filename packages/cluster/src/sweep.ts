import type { Redis } from 'ioredis';
import { channels, fields, PREFIX, RUNS, storeOf } from './protocol.ts';

/** A run leaves the set last, so that what is cut short here is taken up by the next sweep. */
export async function erase(redis: Redis, run: string): Promise<void> {
  await redis.unlink(storeOf(run));
  // A worker may move a job to a new key during a pass.
  for (let found = true; found;) {
    found = false;
    const pages: AsyncIterable<string[]> = redis.scanStream({ match: `${PREFIX}:${run}:*`, count: 10_000 });
    for await (const keys of pages) {
      if (keys.length === 0) continue;
      found = true;
      await redis.unlink(keys);
    }
  }
  await redis.srem(RUNS, run);
}

/** Erases the runs whose clients have hung up or fallen silent. Gives the others, each with the text of its needs. */
export async function sweep(redis: Redis): Promise<Map<string, string>> {
  const live = new Map<string, string>();
  const check = async (run: string): Promise<void> => {
    const [needs, [, listeners]] = await Promise.all([
      redis.hget(storeOf(run), fields.needs),
      redis.pubsub('NUMSUB', channels.outcomes(run)),
    ]);
    if (needs !== null && Number(listeners) > 0) live.set(run, needs);
    else await erase(redis, run);
  };
  await Promise.all((await redis.smembers(RUNS)).map(check));
  return live;
}
