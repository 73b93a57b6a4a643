import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { TapecastError } from '@tapecast/engine';
import { plural } from '@tapecast/words';
import pTimeout from 'p-timeout';
import { addressOf } from './address.ts';
import { faultIn } from './fault.ts';
import { openLink, type Link } from './link.ts';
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
  function sendHeartbeat(threads: number): Promise<number> {
    const heartbeat: Heartbeat = { ...abilities, id, threads };
    for (const [run, consumer] of runs) {
      const fault = consumer?.fault();
      if (fault) (heartbeat.faults ??= {})[run] = fault;
    }
    return control.publish(channels.workers(address.db), JSON.stringify(heartbeat));
  }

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
    // The empty heartbeat shows that this user may publish.
    await link.withTimeout(
      Promise.all([control.subscribe(channels.runs(address.db)), sweep(control), sendHeartbeat(0)]),
    );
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
  let hasServed = false as boolean;
  const logged = new Set<string>();
  for (;;) {
    let link: Link | undefined;
    try {
      link = await openLink(address, signal);
      await followRuns(link, id, service, () => {
        hasServed = true;
        logged.clear();
        log(`Serving ${address.shown} with ${plural(service.handler.threads, 'thread')}.`);
      });
    } catch (error) {
      if (signal.aborted) return;
      const fault = faultIn(error, address);
      if (fault && !fault.passes && !hasServed) throw new TapecastError('cluster-failed', fault.message);
      const problem =
        fault?.message ?? `Redis at ${address.shown} cannot be reached: ${address.quote(error)}.`;
      if (!logged.has(problem)) log(`${problem} Trying again every second.`);
      logged.add(problem);
    } finally {
      link?.close();
    }
    if (await sleep(HEARTBEAT_MS, false, { signal }).catch(() => true)) return;
  }
}
