import { runTask, type Catalogue, type ResultOf, type Task } from '@tapecast/engine';

export interface Done {
  result: ResultOf<Task>;
  /** The time that it took where it ran. */
  ms: number;
}

/** Runs the tasks in order, on this thread. */
export const runTimed = (tasks: Task[], threads: number, catalogue: Catalogue): Done[] =>
  tasks.map((task) => {
    const start = performance.now();
    return { result: runTask(task, threads, catalogue), ms: performance.now() - start };
  });

/** Where tasks run: on this machine's threads, or on a cluster. */
export interface Executor {
  /** How many batches it wants at once. That may change as it runs. */
  lanes(): number;
  onMoreLanes?(listener: () => void): void;
  /** The tasks share their datasets, and run in order. `threads` is how many cores may share a fit. */
  run(tasks: Task[], threads: number): Promise<Done[]>;
  /** Stops what it has started, and leaves nothing behind. */
  close?(): Promise<void>;
}
