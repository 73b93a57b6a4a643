import {
  applySaved,
  auditPredictions,
  concludeBacktest,
  diagnoseData,
  diagnosedSeries,
  featureTable,
  packModel,
  selectFeatures,
  sinceEarlier,
  TapecastError,
  trialLoss,
} from '@tapecast/engine';
import type {
  Data,
  DiagnosisSettings,
  ErrorCode,
  ForecastResult,
  JobResult,
  PanelResult,
  Plan,
  SavedModel,
  Task,
} from '@tapecast/engine';
import { answer } from './cluster/answer.ts';
import { runTimed } from './jobs/executor.ts';
import type { Wanted } from './panel/conclude-series.ts';
import type { Chunk } from '@tapecast/io';
import { catalogueOf } from './plugins.ts';
import { version } from './version.ts';

/** Its libraries are slow to load, so they wait until a page is asked for. */
const pages = (): Promise<typeof import('@tapecast/report')> => import('@tapecast/report');

const tasks = {
  ready: () => undefined,
  runTasks: async (tasks: Task[], threads: number, plugins: string[]) =>
    runTimed(tasks, threads, await catalogueOf(plugins)),
  answer,
  conclude(plan: Plan, results: JobResult[][][], keepsModel: boolean) {
    const { result, lastFits } = concludeBacktest(plan, results);
    return { result, model: keepsModel ? packModel(plan, result, lastFits) : undefined };
  },
  // Only these two tasks need the writers of tables.
  csvBytes: async (chunk: Chunk) => (await import('@tapecast/io')).csvBytes(chunk),
  concludeSeries: async (plan: Plan, results: JobResult[][][], wanted: Wanted) =>
    (await import('./panel/conclude-series.ts')).concludeSeries(plan, results, wanted),
  trialLoss,
  features: async (data: Data, settings: Parameters<typeof featureTable>[1], plugins: string[]) =>
    featureTable(data, settings, await catalogueOf(plugins)),
  async select(
    data: Data,
    settings: Parameters<typeof selectFeatures>[1],
    threads: number,
    plugins: string[],
    withPage: boolean,
  ) {
    const selected = selectFeatures(data, settings, threads, await catalogueOf(plugins));
    const page = withPage ? (await pages()).selectionPage(selected, settings.predict, version) : undefined;
    return { result: selected.result, page };
  },
  async diagnose(data: Data, settings: DiagnosisSettings, withPage: boolean) {
    const result = diagnoseData(data, settings);
    const page = withPage
      ? (await pages()).diagnosisPage(diagnosedSeries(data, settings), result, version)
      : undefined;
    return { result, page };
  },
  async runPage(plan: Plan, result: ForecastResult, plugins: string[]) {
    const [{ models }, own] = [await catalogueOf(plugins), await catalogueOf([])];
    const pluginModels = Object.keys(models).filter((name) => models[name] !== own.models[name]);
    return (await pages()).runPage(plan, result, { version, pluginModels });
  },
  panelPage: async (result: PanelResult) => (await pages()).panelPage(result, version),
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
