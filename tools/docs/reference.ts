import { fileURLToPath } from 'node:url';
import { describeOptions, type CommandName } from '@tapecast/sdk';
import { listed } from '@tapecast/words';
import type { Option } from 'commander';
import { createProgram } from '../../packages/cli/src/program.ts';
import { modelOptionGroups, stageOptionRows } from '../../packages/cli/src/screen/model-options.ts';

const code = (text: string): string => `\`${text}\``;
const escaped = (text: string): string => text.replace(/[|*_<]/g, '\\$&');
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const optionTable = (rows: string[][]): string =>
  table(
    ['Option', 'Meaning'],
    rows.map(([key, help]) => [code(key), escaped(help)]),
  );

/** Each flag once, under the commands that take it with that meaning. */
function flagSections(): string[] {
  const flags = new Map<string, { option: Option; key?: string; commands: string[] }>();
  const { commands } = createProgram();
  for (const command of commands) {
    const described = describeOptions(command.name() as CommandName);
    for (const option of command.options) {
      const identity = option.flags + option.description;
      const entry = flags.get(identity) ?? {
        option,
        key: described.find(({ flag }) => flag === option.flags)?.key,
        commands: [],
      };
      entry.commands.push(command.name());
      flags.set(identity, entry);
    }
  }
  const groups = new Map<string, string[][]>();
  for (const { option, key, commands: owners } of [...flags.values()].sort(
    (a, b) => b.commands.length - a.commands.length,
  )) {
    const title = listed(owners.map(code));
    groups.set(title, [
      ...(groups.get(title) ?? []),
      [code(option.flags), key ? code(key) : '', escaped(option.description)],
    ]);
  }
  return Array.from(
    groups,
    ([title, rows]) => `### ${title}\n\n${table(['Flag', 'In a config or the SDK', 'Meaning'], rows)}`,
  );
}

export async function reference(): Promise<string> {
  const text = [
    '# Reference',
    'Every option, as the schemas define it. `npm run docs` writes this page, and `tapecast COMMAND --help` shows what one command takes.',
    '## Flags, by the commands that take them',
    ...flagSections(),
    '## Options of the models',
    'Set one with `--set lstm.units=50`, or in a config as `models: [{ model: lstm, units: 50 }]`.',
    ...Array.from(modelOptionGroups(), ([owners, rows]) => `### ${owners}\n\n${optionTable(rows)}`),
    '## Options of the feature sets and steps',
    'Set one with `--set ema.span=20`, or in a config as `stageOptions: { ema: { span: 20 } }`.',
    optionTable(stageOptionRows()),
  ].join('\n\n');
  const { format, resolveConfig } = await import('prettier');
  const filepath = fileURLToPath(new URL('../../docs/reference.md', import.meta.url));
  return format(text, { ...(await resolveConfig(filepath)), filepath });
}
