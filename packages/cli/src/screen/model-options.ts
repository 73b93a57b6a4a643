import { BASELINES, describeModels } from '@tapecast/sdk';
import { listed, table } from './text.ts';

/** The models' options for `--help`, grouped by the models that take them. */
export function modelOptionsHelp(): string {
  const options = describeModels();
  const all = [...new Set(options.flatMap(({ models }) => models))];
  const groups = new Map<string, string[][]>();
  for (const { key, help, default: value, models } of options.toSorted(
    (a, b) => b.models.length - a.models.length,
  )) {
    const owners = models.length === all.length ? 'every network' : listed(models);
    const shown =
      value === undefined ? help : `${help} (default: ${JSON.stringify(value).replace(/["[\]]/g, '')})`;
    groups.set(owners, [...(groups.get(owners) ?? []), [key, shown]]);
  }
  const sections = [...groups].map(([owners, rows]) => `Options of ${owners}:\n${table(rows)}`);
  return `\nModels: ${[...all, ...BASELINES].join(', ')}\n\n${sections.join('\n\n')}\n`;
}
