import { randomUUID } from 'node:crypto';
import { readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

// Not proper-lockfile or lockfile: their signal handlers end the caller's process in the middle of its own shutdown.

const PREFIX = '.tapecast-lock-';
const REFRESH_MS = 500;
/** A lock that has not been refreshed for this long was left by a run that was killed. */
const STALE_MS = 5000;
const LONGEST_PAUSE_MS = 100;

/** Each rival makes a file and then looks for the others', so at most one finds itself alone. */
async function acquire(folder: string, lock: string): Promise<boolean> {
  await writeFile(lock, '');
  // The folder's own clock, which on a network need not be this machine's.
  const now = (await stat(lock)).mtimeMs;
  for (const name of await readdir(folder)) {
    const rival = join(folder, name);
    if (!name.startsWith(PREFIX) || rival === lock) continue;
    const found = await stat(rival).catch(() => undefined);
    if (found && Math.abs(now - found.mtimeMs) < STALE_MS) return false;
    await rm(rival, { force: true });
  }
  return true;
}

/** Waits until no other call or process is at work in the folder. */
export async function withLock(
  folder: string,
  work: () => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const lock = join(folder, PREFIX + randomUUID());
  const refresh = setInterval(
    () => void utimes(lock, new Date(), new Date()).catch(() => undefined),
    REFRESH_MS,
  );
  try {
    while (!(await acquire(folder, lock))) {
      await rm(lock, { force: true });
      await sleep(Math.random() * LONGEST_PAUSE_MS, undefined, { signal });
    }
    await work();
  } finally {
    clearInterval(refresh);
    await rm(lock, { force: true });
  }
}
