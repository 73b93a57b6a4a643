import { datasetsOf, type ResultOf, type Task } from '@tapecast/engine';
import type { Executor } from './executor.ts';

/** Short tasks travel together, up to about this much work, so that the trip costs little and little is lost with one. */
const BATCH_MS = 250;

interface Waiting {
  task: Task;
  threads: number;
  resolve: (result: ResultOf<Task>) => void;
  reject: (error: unknown) => void;
}

export type Dispatch = <Of extends Task>(task: Of, threads: number, first?: boolean) => Promise<ResultOf<Of>>;

/** Its training rows. */
export const sizeOf = (task: Task): number =>
  'shares' in task ? task.shares.reduce((sum, { rows }) => sum + rows, 0) : task.fold.start + 1;

const kindOf = (task: Task): string =>
  JSON.stringify([
    task.spec.model,
    task.spec.options,
    task.spec.pipeline,
    'shares' in task,
    'cached' in task,
  ]);

/** Hands tasks to the executor in the order that they came, but for those that go `first`. After an error it starts no more. */
export function dispatcherFor(executor: Executor): Dispatch {
  const waiting: Waiting[] = [];
  const msPerRow = new Map<string, number>();
  let running = 0;
  let failure: { error: unknown } | undefined;

  function nextBatch(): Waiting[] {
    const [{ id }] = datasetsOf(waiting[0].task);
    // Towards the end batches shrink, so that no lane waits for another.
    const most = Math.ceil(waiting.length / (2 * executor.lanes()));
    let [count, ms] = [0, 0];
    for (; count < most; count++) {
      const { task } = waiting[count];
      ms += sizeOf(task) * (msPerRow.get(kindOf(task)) ?? Infinity);
      if (count > 0 && (ms > BATCH_MS || 'shares' in task || task.dataset.id !== id)) break;
    }
    return waiting.splice(0, count);
  }

  async function run(batch: Waiting[]): Promise<void> {
    running++;
    try {
      const tasks = batch.map(({ task }) => task);
      for (const [i, { result, ms }] of (await executor.run(tasks, batch[0].threads)).entries()) {
        msPerRow.set(kindOf(tasks[i]), ms / sizeOf(tasks[i]));
        batch[i].resolve(result);
      }
    } catch (error) {
      failure ??= { error };
      for (const { reject } of batch) reject(error);
    }
    running--;
    fill();
  }

  function fill(): void {
    if (failure) for (const { reject } of waiting.splice(0)) reject(failure.error);
    while (waiting.length > 0 && running < executor.lanes()) void run(nextBatch());
  }

  executor.onMoreLanes?.(fill);
  return <Of extends Task>(task: Of, threads: number, first = false) =>
    new Promise<ResultOf<Task>>((resolve, reject) => {
      // All that come in one turn are there before a batch is made.
      if (waiting[first ? 'unshift' : 'push']({ task, threads, resolve, reject }) === 1) queueMicrotask(fill);
    }) as Promise<ResultOf<Of>>;
}
