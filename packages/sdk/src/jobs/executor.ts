import type { ResultOf, Task } from '@tapecast/engine';

export interface Done {
  result: ResultOf<Task>;
  /** The time that it took where it ran. */
  ms: number;
}

/** Where tasks run: on this machine's threads, or on a cluster. */
export interface Executor {
  /** How many batches it wants at once. That may change as it runs. */
  lanes(): number;
  /** The tasks share their datasets, and run in order. `threads` is how many cores may share a fit. */
  run(tasks: Task[], threads: number): Promise<Done[]>;
  /** Stops what it has started, and leaves nothing behind. */
  close?(): Promise<void>;
}
