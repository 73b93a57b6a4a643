import {
  applySaved,
  auditPredictions,
  concludeBacktest,
  diagnoseData,
  featureTable,
  packModel,
  runJob,
  selectFeatures,
  sinceEarlier,
  TapecastError,
} from '@tapecast/engine';
import type { Data, ErrorCode, Job, JobResult, Plan, SavedModel } from '@tapecast/engine';
import { catalogueOf } from './plugins.ts';

const tasks = {
  runJob: async (job: Job, threads: number, plugins: string[]) =>
    runJob(job, threads, await catalogueOf(plugins)),
  conclude(plan: Plan, results: JobResult[][][], keepsModel: boolean) {
    const { result, lastFits } = concludeBacktest(plan, results);
    return { result, model: keepsModel ? packModel(plan, result, lastFits) : undefined };
  },
  features: async (data: Data, settings: Parameters<typeof featureTable>[1], plugins: string[]) =>
    featureTable(data, settings, await catalogueOf(plugins)),
  select: async (
    data: Data,
    settings: Parameters<typeof selectFeatures>[1],
    threads: number,
    plugins: string[],
  ) => selectFeatures(data, settings, threads, await catalogueOf(plugins)),
  diagnose: diagnoseData,
  audit: auditPredictions,
  sinceEarlier,
  predict: async (saved: SavedModel, data: Data, asOf: string | undefined, plugins: string[]) =>
    applySaved(saved, data, asOf, await catalogueOf(plugins)),
};
export type Tasks = typeof tasks;

export interface Request {
  name: keyof Tasks;
  args: unknown[];
}

/** An error's class and code do not survive the trip between threads, so it travels as data. */
export type Reply = { value: unknown } | { code: ErrorCode; message: string };

export default async function serve({ name, args }: Request): Promise<Reply> {
  try {
    return { value: await (tasks[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof TapecastError) return { code: error.code, message: error.message };
    throw error;
  }
}
