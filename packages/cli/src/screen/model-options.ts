import { BASELINES, DEFAULT_MODEL, describeModels, describeStages } from '@tapecast/sdk';
import { listed, table } from './text.ts';

const withDefault = (help: string, value: unknown): string =>
  value === undefined ? help : `${help} (default: ${JSON.stringify(value).replace(/["[\]]/g, '')})`;

export const stageOptionsHelp = (): string =>
  `\nOptions of the feature sets and steps:\n${table(describeStages().map(({ key, help, default: value }) => [key, withDefault(help, value)]))}\n`;

/** The models' options for `--help`, grouped by the models that take them. */
export function modelOptionsHelp(): string {
  const options = describeModels();
  const all = [...new Set(options.flatMap(({ models }) => models))];
  const groups = new Map<string, string[][]>();
  for (const { key, help, default: value, models } of options.toSorted(
    (a, b) => b.models.length - a.models.length,
  )) {
    const owners = listed(models);

    groups.set(owners, [...(groups.get(owners) ?? []), [key, withDefault(help, value)]]);
  }
  const sections = [...groups].map(([owners, rows]) => `Options of ${owners}:\n${table(rows)}`);
  return `\nModels: ${[DEFAULT_MODEL, ...all, ...BASELINES].join(', ')}, and hybrids such as arima+lstm\n\n${sections.join('\n\n')}\n`;
}
