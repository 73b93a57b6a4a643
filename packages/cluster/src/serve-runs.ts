import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { plural } from '@tapecast/words';
import pTimeout from 'p-timeout';
import { addressOf } from './address.ts';
import { openLink, refusalIn, type Link } from './link.ts';
import { mismatchOf, needsSchema, type Abilities } from './needs.ts';
import { HEARTBEAT_MS, channels, messageIn, SHUTDOWN_MS, type Heartbeat } from './protocol.ts';
import { startConsumer, type Handler, type Consumer } from './consumer.ts';
import { sweep } from './sweep.ts';

export interface Service<Dataset> {
  abilities: Abilities;
  handler: Handler<Dataset>;
  log: (line: string) => void;
  signal: AbortSignal;
}

/** Joins and leaves runs as they come and go. It ends only by throwing. */
async function followRuns<Dataset>(
  link: Link,
  id: string,
  { abilities, handler, log, signal }: Service<Dataset>,
  onServing: () => void,
): Promise<never> {
  const { control, address } = link;
  // A run that this worker cannot take has no consumer.
  const runs = new Map<string, Consumer | undefined>();
  const sendHeartbeat = (threads: number): Promise<number> =>
    control.publish(
      channels.workers(address.db),
      JSON.stringify({ ...abilities, id, threads } satisfies Heartbeat),
    );

  function join(run: string, text: string): Consumer | undefined {
    const say = (line: string): void => log(`Run ${run.slice(0, 8)}: ${line}`);
    const needs = messageIn(text, needsSchema);
    const mismatch = needs ? mismatchOf(needs, abilities) : 'It is not a run of this version of tapecast.';
    if (needs && !mismatch) return startConsumer(link, run, needs, handler, say);
    say(`passed over. ${mismatch}`);
    return undefined;
  }

  let wake = (): void => undefined;
  control.on('message', () => wake());
  const stopped = AbortSignal.any([signal, link.broken]);
  try {
    await link.withTimeout(Promise.all([control.subscribe(channels.runs(address.db)), sweep(control)]));
    onServing();
    for (;;) {
      const news = new Promise<void>((resolve) => (wake = resolve));
      const [live] = await link.withTimeout(Promise.all([sweep(control), sendHeartbeat(handler.threads)]));
      for (const [run, consumer] of runs) {
        if (live.has(run)) continue;
        runs.delete(run);
        void consumer?.end();
      }
      for (const [run, needs] of live) if (!runs.has(run)) runs.set(run, join(run, needs));
      await pTimeout(news, { milliseconds: HEARTBEAT_MS, message: false, signal: stopped });
    }
  } finally {
    const lastHeartbeat = pTimeout(sendHeartbeat(0), { milliseconds: SHUTDOWN_MS });
    await Promise.allSettled([lastHeartbeat, ...[...runs.values()].map(async (consumer) => consumer?.end())]);
  }
}

/** Works for every run that it can, until the signal aborts. It outlasts Redis, and throws only if Redis refuses it from the start. */
export async function serveRuns<Dataset>(url: string, service: Service<Dataset>): Promise<void> {
  const address = addressOf(url);
  const { log, signal } = service;
  const id = randomUUID();
  let [hasServed, hasLoggedError] = [false, false];
  for (;;) {
    let link: Link | undefined;
    try {
      link = await openLink(address, signal);
      await followRuns(link, id, service, () => {
        [hasServed, hasLoggedError] = [true, false];
        log(`Serving ${address.shown} with ${plural(service.handler.threads, 'thread')}.`);
      });
    } catch (error) {
      if (signal.aborted) return;
      const refusal = refusalIn(error, address);
      if (refusal && !hasServed) throw refusal;
      const problem =
        refusal?.message ?? `Redis at ${address.shown} cannot be reached: ${address.quote(error)}.`;
      if (!hasLoggedError) log(`${problem} Trying again every second.`);
      hasLoggedError = true;
    } finally {
      link?.close();
    }
    if (await sleep(HEARTBEAT_MS, false, { signal }).catch(() => true)) return;
  }
}
