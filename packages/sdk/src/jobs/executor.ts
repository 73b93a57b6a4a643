import { runTask, type Catalogue, type ResultOf, type Task } from '@tapecast/engine';

export interface TimedResult {
  result: ResultOf<Task>;
  /** The run time on the worker, without messaging. */
  ms: number;
}

/** Runs the tasks in order, on this thread. */
export const runTimed = (tasks: Task[], threads: number, catalogue: Catalogue): TimedResult[] =>
  tasks.map((task) => {
    const start = performance.now();
    return { result: runTask(task, threads, catalogue), ms: performance.now() - start };
  });

/** Where tasks run: on this machine's threads, or on a cluster. */
export interface Executor {
  /** How many batches it can run at once. On a cluster that changes as workers join and leave. */
  concurrency(): number;
  onConcurrencyRise?(listener: () => void): void;
  /** The tasks share their datasets, and run in order. `threads` is how many cores may share a fit. */
  run(tasks: Task[], threads: number): Promise<TimedResult[]>;
  /** Stops its tasks and frees its resources. */
  close?(): Promise<void>;
}
