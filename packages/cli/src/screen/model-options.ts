import { BASELINES, DEFAULT_MODEL, describeModels, modelNames, describeStages } from '@tapecast/sdk';
import { listed } from '@tapecast/words';
import { paragraph, table } from './text.ts';

const withDefault = (help: string, value: unknown): string =>
  value === undefined ? help : `${help} (default: ${JSON.stringify(value).replace(/["[\]]/g, '')})`;

export const stageOptionRows = (): string[][] =>
  describeStages().map(({ key, help, default: value }) => [key, withDefault(help, value)]);

export const stageOptionsHelp = (): string =>
  `\nOptions of the feature sets and steps:\n${table(stageOptionRows())}\n`;

/** The models' options, by the models that take them. */
export function modelOptionGroups(): Map<string, string[][]> {
  const groups = new Map<string, string[][]>();
  for (const { key, help, default: value, models } of describeModels().sort(
    (a, b) => b.models.length - a.models.length,
  )) {
    const owners = listed(models);
    groups.set(owners, [...(groups.get(owners) ?? []), [key, withDefault(help, value)]]);
  }
  return groups;
}

export function modelOptionsHelp(): string {
  const all = new Set([
    DEFAULT_MODEL,
    ...modelNames().filter((name) => !BASELINES.includes(name)),
    ...BASELINES,
  ]);
  const sections = Array.from(
    modelOptionGroups(),
    ([owners, rows]) => `Options of ${owners}:\n${table(rows)}`,
  );
  const models = paragraph(`Models: ${[...all].join(', ')}, and hybrids such as arima+lstm`);
  return `\n${models}\n\n${sections.join('\n\n')}\n`;
}
