// The workspace's entry, `@tapecast/sdk`: the public API, and what only the command line needs. It is not published.
export * from './index.ts';
export {
  BASELINES,
  byImportance,
  DEFAULT_MODEL,
  DEFAULT_NETWORK,
  TARGETS,
  VERDICT_LEVELS,
} from '@tapecast/engine';
export { featuresAsCsv, readConfig } from '@tapecast/io';
export { describeOptions, schemasOf, type CommandName, type OptionFlag } from './commands.ts';
export { CONFIG_FILE } from './tuning/tune.ts';
export { describeModels, describeStages, modelNames } from './describe-catalogue.ts';
