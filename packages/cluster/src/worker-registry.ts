import { TapecastError } from '@tapecast/engine';
import { mismatchOf, type Needs } from './needs.ts';
import type { Heartbeat } from './protocol.ts';

/** A worker that has been silent for this many beats is gone. */
const SILENT_BEATS = 5;
/** How long a run waits for a worker: at its start, and once it has had one. */
const [FIRST_BEATS, LATER_BEATS] = [5, 10];

/** The workers that a client has heard from. It counts heartbeats, not time, so that a stalled client drops no worker. */
export class WorkerRegistry {
  readonly #workers = new Map<
    string,
    { threads: number; mismatch?: string; fault?: string; silence: number }
  >();
  #beatsAlone = 0;
  #wasServed = false;

  constructor(
    private readonly needs: Needs,
    private readonly where: string,
  ) {}

  /** The threads of the workers that can take the run. */
  get threads(): number {
    return [...this.#workers.values()].reduce((sum, { threads }) => sum + threads, 0);
  }

  /** All workers, including those that cannot take the run. */
  get workers(): number {
    return this.#workers.size;
  }

  /** `run` is the id that the run has in Redis now. */
  hear({ id, threads, faults, ...abilities }: Heartbeat, run = ''): void {
    const fault = faults?.[run];
    const mismatch = mismatchOf(this.needs, abilities);
    if (threads === 0) this.#workers.delete(id);
    else this.#workers.set(id, { threads: (mismatch ?? fault) ? 0 : threads, mismatch, fault, silence: 0 });
    this.#wasServed ||= this.threads > 0;
  }

  /** Throws once the run has waited long enough for a worker. */
  beat(): void {
    for (const [id, worker] of this.#workers) if (++worker.silence > SILENT_BEATS) this.#workers.delete(id);
    this.#beatsAlone = this.threads > 0 ? 0 : this.#beatsAlone + 1;
    if (this.#beatsAlone > (this.#wasServed ? LATER_BEATS : FIRST_BEATS))
      throw new TapecastError('cluster-failed', this.#timeoutMessage());
  }

  #timeoutMessage(): string {
    const workers = [...this.#workers.values()];
    const fault = workers.find(({ fault }) => fault)?.fault;
    if (fault) return `No worker can take this run. ${fault}`;
    if (this.#wasServed)
      return `The workers on ${this.where} have all gone. See their logs, start them again and rerun; fits that were kept under \`out\` are not made twice.`;
    const mismatches = new Set(workers.map(({ mismatch }) => mismatch));
    return mismatches.size > 0
      ? `No worker on ${this.where} can take this run. ${[...mismatches].join(' ')}`
      : `No worker is connected to ${this.where}. Start one with \`serve({ redis: URL })\`, or run without \`redis\`.`;
  }
}
