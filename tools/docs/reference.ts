import { fileURLToPath } from 'node:url';
import { createProgram, modelOptionGroups, stageOptionRows } from '@tapecast/cli';
import { describeOptions, type CommandName } from '@tapecast/sdk';
import type { Option } from 'commander';

const code = (text: string): string => `\`${text}\``;
const escaped = (text: string): string => text.replace(/[|*_<]/g, '\\$&');
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const optionTable = (rows: string[][]): string =>
  table(
    ['Option', 'Meaning'],
    rows.map(([key, help]) => [code(key), escaped(help)]),
  );

/** Each flag once for each meaning that it has. */
function flagTable(): string {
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
  const takers = (owners: string[]): string => {
    const others = commands.map((command) => command.name()).filter((name) => !owners.includes(name));
    if (others.length === 0) return 'all';
    return others.length < owners.length ? `all but ${others.join(', ')}` : owners.join(', ');
  };
  const rows = [...flags.values()]
    .sort((a, b) => a.option.name().localeCompare(b.option.name(), 'en'))
    .map(({ option, key, commands: owners }) => [
      code(option.flags),
      key ? code(key) : '',
      escaped(option.description),
      takers(owners),
    ]);
  return table(['Flag', 'In a config or the SDK', 'Meaning', 'Commands'], rows);
}

export async function reference(): Promise<string> {
  const text = [
    '# Reference',
    'Every option, as the schemas define it. `npm run docs` writes this page, and `tapecast COMMAND --help` shows what one command takes.',
    '## Flags',
    flagTable(),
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
