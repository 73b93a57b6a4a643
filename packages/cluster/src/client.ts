import { setTimeout as sleep } from 'node:timers/promises';
import { abortedError, TapecastError } from '@tapecast/engine';
import pTimeout from 'p-timeout';
import { addressOf, type Address } from './address.ts';
import { openLink, refusalIn, type Link } from './link.ts';
import type { Needs } from './needs.ts';
import { Posting, type Batch } from './posting.ts';
import { ANSWER_MS, BEAT_MS, channels, greetingSchema, messageIn, PARTING_MS } from './protocol.ts';
import { Roster } from './roster.ts';
import { erase, sweep } from './sweep.ts';

/** How long a run waits for Redis to come back. */
const OUTAGE_MS = 15_000;
/** The times that it starts afresh with no reply in between. */
const MOST_FRESH_STARTS = 5;
const RETRY_MS = 250;

interface Asked {
  batch: Batch;
  resolve: (reply: Buffer) => void;
  reject: (error: unknown) => void;
}

/**
 * One run on a cluster. The client alone knows what is still to do. Whenever Redis fails it, it posts that again under a
 * new id, so that nothing depends on what Redis has kept.
 */
export class Client {
  /** Settles once the workers have answered and one can take the run, or the run has failed. */
  readonly served: Promise<void>;
  readonly #roster: Roster;
  readonly #asked = new Set<Asked>();
  readonly #ended = new AbortController();
  readonly #listeners: (() => void)[] = [];
  /** The ids that may have keys in Redis. */
  readonly #posted = new Set<string>();
  readonly #attending: Promise<void>;
  #posting?: Posting;
  #freshStarts = 0;
  #start?: () => void;

  constructor(
    private readonly address: Address,
    private readonly needs: Needs,
    private readonly signal: AbortSignal,
  ) {
    this.#roster = new Roster(needs, address.shown);
    const { signal: ended } = this.#ended;
    this.served = new Promise((resolve, reject) => {
      this.#start = resolve;
      ended.addEventListener('abort', () => reject(ended.reason as TapecastError));
    });
    if (signal.aborted) void this.close();
    signal.addEventListener('abort', () => void this.close(), { signal: ended });
    this.#attending = this.#attend();
  }

  /** Of all the workers that can take the run. */
  get threads(): number {
    return this.#roster.threads;
  }

  onMoreThreads(listener: () => void): void {
    this.#listeners.push(listener);
  }

  ask(batch: Batch): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.#ended.signal.throwIfAborted();
      const asked = { batch, resolve, reject };
      this.#asked.add(asked);
      this.#send(asked);
    });
  }

  /** Takes the run out of Redis. What an abort leaves no time for, the workers do. */
  async close(): Promise<void> {
    this.#end(abortedError());
    await this.#attending;
  }

  #end(error: TapecastError): void {
    this.#ended.abort(error);
    for (const { reject } of this.#asked) reject(error);
    this.#asked.clear();
  }

  #send(asked: Asked): void {
    const posting = this.#posting;
    posting?.ask(asked.batch).then(
      (reply) => {
        this.#freshStarts = 0;
        this.#asked.delete(asked);
        asked.resolve(reply);
      },
      (error: unknown) => {
        if (!this.#endsRun(error)) posting.link.close(error);
      },
    );
  }

  /** Ends the run, unless a fresh start may get past the error. */
  #endsRun(error: unknown): boolean {
    const fatal = error instanceof TapecastError ? error : refusalIn(error, this.address);
    if (fatal) this.#end(fatal);
    return this.#ended.signal.aborted;
  }

  async #attend(): Promise<void> {
    const { signal } = this.#ended;
    const { shown } = this.address;
    let deadline: number | undefined;
    while (!signal.aborted) {
      let link: Link | undefined;
      try {
        link = await openLink(this.address, signal);
        await this.#hold(link);
      } catch (caught) {
        const error: unknown = link?.broken.reason ?? caught;
        if (this.#posting) deadline = performance.now() + OUTAGE_MS;
        this.#posting = undefined;
        if (this.#endsRun(error)) {
          if (link) await this.#withdraw(link);
          return;
        }
        const said = this.address.quote(error);
        const giveUp = (message: string): void => this.#end(new TapecastError('cluster-failed', message));
        if (deadline === undefined)
          giveUp(`Redis at ${shown} cannot be reached: ${said}. Start it, or run without \`redis\`.`);
        else if (performance.now() > deadline || this.#freshStarts > MOST_FRESH_STARTS)
          giveUp(`Redis at ${shown} failed during the run and did not recover: ${said}. Mend it and rerun.`);
      } finally {
        link?.close();
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Posts the run and keeps it alive. It ends only by throwing. */
  async #hold(link: Link): Promise<never> {
    let called = Infinity;
    // All are waited for, up to a beat, so that the run knows from its start how wide it can be.
    const startIfAnswered = (): void => {
      if (this.threads > 0 && this.#roster.workers >= called) this.#start?.();
    };
    link.control.on('message', (channel, text) => {
      const greeting = channel === channels.workers(this.address.db) && messageIn(text, greetingSchema);
      if (!greeting) return;
      const before = this.threads;
      this.#roster.hear(greeting);
      if (this.threads > before) for (const listener of this.#listeners) listener();
      startIfAnswered();
    });
    await link.promptly(this.#erasePosted(link));
    const posting = new Posting(link);
    this.#posted.add(posting.id);
    called = await link.promptly(posting.announce(this.needs));
    this.#posting = posting;
    this.#freshStarts++;
    for (const asked of this.#asked) this.#send(asked);
    const signal = AbortSignal.any([this.#ended.signal, link.broken]);
    for (;;) {
      startIfAnswered();
      await sleep(BEAT_MS, undefined, { signal });
      called = 0;
      await link.promptly(posting.beat());
      this.#roster.beat();
    }
  }

  /** What other clients have left goes too. */
  async #erasePosted({ control }: Link): Promise<void> {
    for (const id of this.#posted) await erase(control, id);
    this.#posted.clear();
    await sweep(control);
  }

  async #withdraw(link: Link): Promise<void> {
    const erased = this.#erasePosted(link).then(() =>
      link.control.publish(channels.runs(this.address.db), ''),
    );
    const { signal } = this;
    const bound = signal.aborted ? { milliseconds: PARTING_MS } : { milliseconds: ANSWER_MS, signal };
    await pTimeout(erased, bound).catch(() => undefined);
  }
}

/** Resolves once there is a worker that can take the run. */
export async function openClient(
  url: string,
  needs: Needs,
  signal = new AbortController().signal,
): Promise<Client> {
  const client = new Client(addressOf(url), needs, signal);
  try {
    await client.served;
  } catch (error) {
    await client.close();
    throw error;
  }
  return client;
}
