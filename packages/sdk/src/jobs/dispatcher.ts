import { datasetsOf, type ResultOf, type Task } from '@tapecast/engine';
import type { Executor } from './executor.ts';

/** Short tasks are batched up to about this duration: long enough to amortise messaging, short enough to redo. */
const BATCH_MS = 250;

interface QueuedTask {
  task: Task;
  threads: number;
  resolve: (result: ResultOf<Task>) => void;
  reject: (error: unknown) => void;
}

export type Dispatch = <Of extends Task>(
  task: Of,
  threads: number,
  urgent?: boolean,
) => Promise<ResultOf<Of>>;

export const trainingRows = (task: Task): number =>
  'slices' in task ? task.slices.reduce((sum, { rows }) => sum + rows, 0) : task.fold.start + 1;

/** Tasks of one kind take about the same time per row. */
const kindOf = (task: Task): string =>
  JSON.stringify([
    task.spec.model,
    task.spec.options,
    task.spec.pipeline,
    'slices' in task,
    'cached' in task,
  ]);

/** A first-in, first-out queue before the executor; `urgent` tasks go to its front. After an error it starts no more. */
export function dispatcherFor(executor: Executor): Dispatch {
  const waiting: QueuedTask[] = [];
  const msPerRow = new Map<string, number>();
  let running = 0;
  let failure: { error: unknown } | undefined;

  function nextBatch(): QueuedTask[] {
    const [{ id }] = datasetsOf(waiting[0].task);
    // Towards the end batches shrink, so that the workers finish together.
    const most = Math.ceil(waiting.length / (2 * executor.concurrency()));
    let [count, ms] = [0, 0];
    for (; count < most; count++) {
      const { task } = waiting[count];
      ms += trainingRows(task) * (msPerRow.get(kindOf(task)) ?? Infinity);
      if (count > 0 && (ms > BATCH_MS || 'slices' in task || task.dataset.id !== id)) break;
    }
    return waiting.splice(0, count);
  }

  async function run(batch: QueuedTask[]): Promise<void> {
    running++;
    try {
      const tasks = batch.map(({ task }) => task);
      for (const [i, { result, ms }] of (await executor.run(tasks, batch[0].threads)).entries()) {
        msPerRow.set(kindOf(tasks[i]), ms / trainingRows(tasks[i]));
        batch[i].resolve(result);
      }
    } catch (error) {
      failure ??= { error };
      for (const { reject } of batch) reject(error);
    }
    running--;
    startBatches();
  }

  function startBatches(): void {
    if (failure) for (const { reject } of waiting.splice(0)) reject(failure.error);
    while (waiting.length > 0 && running < executor.concurrency()) void run(nextBatch());
  }

  executor.onConcurrencyRise?.(startBatches);
  return <Of extends Task>(task: Of, threads: number, urgent = false) =>
    new Promise<ResultOf<Task>>((resolve, reject) => {
      // Deferred, so that tasks queued in the same tick can share a batch.
      if (waiting[urgent ? 'unshift' : 'push']({ task, threads, resolve, reject }) === 1)
        queueMicrotask(startBatches);
    }) as Promise<ResultOf<Of>>;
}
