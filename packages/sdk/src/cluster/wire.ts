import { deserialize, serialize } from 'node:v8';
import { checkedDataset, checkedResult, checkedTask, datasetsOf, TapecastError } from '@tapecast/engine';
import type { Catalogue, Dataset, Task } from '@tapecast/engine';
import * as z from 'zod';
import type { TimedResult } from '../jobs/executor.ts';

// Tasks and results as bytes. V8's format keeps every bit of a number, and can name no code.

function decoded<Value>(bytes: Uint8Array, schema: z.ZodType<Value>, what: string): Value {
  try {
    return schema.parse(deserialize(bytes));
  } catch {
    throw new TapecastError('cluster-failed', `${what} cannot be decoded.`);
  }
}

export const encodeDataset = (dataset: Dataset): Buffer => serialize(dataset);

export const decodeDataset = (bytes: Uint8Array): Dataset =>
  checkedDataset(decoded(bytes, z.unknown(), 'The dataset'));

/** Datasets travel apart. In the request, each stands as its place in `datasets`. */
export function encodeTasks(tasks: Task[]): { request: Buffer; datasets: Dataset[] } {
  const datasets = [...new Set(tasks.flatMap(datasetsOf))];
  const placeOf = (dataset: Dataset): number => datasets.indexOf(dataset);
  const placed = tasks.map((task) =>
    'datasets' in task
      ? { ...task, datasets: task.datasets.map(placeOf) }
      : { ...task, dataset: placeOf(task.dataset) },
  );
  return { request: serialize(placed), datasets };
}

const requestSchema = z.array(
  z.union([z.looseObject({ dataset: z.int() }), z.looseObject({ datasets: z.array(z.int()) })]),
);

export function decodeTasks(request: Uint8Array, datasets: Dataset[], catalogue: Catalogue): Task[] {
  return decoded(request, requestSchema, 'The job').map((task) =>
    checkedTask(
      Array.isArray(task.datasets)
        ? { ...task, datasets: task.datasets.map((place: number) => datasets[place]) }
        : { ...task, dataset: datasets[task.dataset as number] },
      catalogue,
    ),
  );
}

export const encodeReply = (done: TimedResult[]): Buffer => serialize(done);

const replySchema = z.array(z.object({ result: z.looseObject({}), ms: z.number().min(0) }));

export function decodeReply(reply: Uint8Array, tasks: Task[]): TimedResult[] {
  return decoded(reply, replySchema.length(tasks.length), "A worker's reply").map(({ result, ms }, i) => ({
    result: checkedResult(result, tasks[i]),
    ms,
  }));
}
