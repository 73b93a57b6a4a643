import { TapecastError, type ErrorCode } from '../numeric/error.ts';
import type { Dataset } from '../series/dataset.ts';
import { builtIn } from './catalogue/catalogue.ts';
import { fitAndPredict, type FoldResult, type Job } from './job.ts';
import { fitPool, type Pooled, type PoolJob } from './pool-job.ts';

/** Whatever is fitted on another thread or machine. */
export type Task = Job | PoolJob;

export interface Failed {
  failure: { code: ErrorCode; message: string };
}
export type JobResult = FoldResult | Failed;
export type ResultOf<Of extends Task> = (Of extends PoolJob ? Pooled : FoldResult) | Failed;

export const failureAmong = (results: ResultOf<Task>[]): Failed['failure'] | undefined =>
  results.find((result) => 'failure' in result)?.failure;

export const datasetsOf = (task: Task): Dataset[] => ('datasets' in task ? task.datasets : [task.dataset]);

/** A model that fails on its data is a result, so that the others go on. `threads` share the one fit. */
export function runTask<Of extends Task>(task: Of, threads = 1, catalogue = builtIn): ResultOf<Of> {
  try {
    const result =
      'datasets' in task ? fitPool(task, threads, catalogue) : fitAndPredict(task, threads, catalogue);
    return result as ResultOf<Of>;
  } catch (error) {
    if (!(error instanceof TapecastError)) throw error;
    return { failure: { code: error.code, message: error.message } };
  }
}
