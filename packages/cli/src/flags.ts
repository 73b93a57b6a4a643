import {
  DEFAULT_MODEL,
  DEFAULT_NETWORK,
  describeModels,
  describeOptions,
  readConfig,
  TapecastError,
  type CommandName,
  type OptionFlag,
  type ReadOptions,
} from '@tapecast/sdk';
import { Option, type Command } from 'commander';

type Given = Partial<Record<string, string[] | true>>;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const numberOrText = (text: string): number | string =>
  /^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text) ? Number(text) : text;
const items = (texts: string[]): string[] =>
  texts.flatMap((text) => text.split(',').map((item) => item.trim())).filter(Boolean);

function pair(text: string, flag: string, example: string): [string, string] {
  const at = text.lastIndexOf('=');
  if (at > 0) return [text.slice(0, at), text.slice(at + 1)];
  throw new TapecastError('bad-option', `${flag} must be written like ${example}, but got "${text}".`);
}

/** Digits stay text where the option takes text, since a ticker can be a number. */
function valueOf(option: OptionFlag, texts: string[]): unknown {
  if (option.form === 'ranges') return Object.fromEntries(assignmentsIn(texts).flatMap(rangesIn));
  const shaped = (convert: (text: string) => unknown): unknown => {
    if (option.form === 'list') return items(texts).map(convert);
    if (option.form !== 'pairs') return convert(texts[texts.length - 1]);
    const pairs = items(texts).map((text) =>
      pair(text, option.flag.split(' ')[0], option.flag.includes('group') ? 'NAME=A+B' : 'NAME=14d'),
    );
    return Object.fromEntries(pairs.map(([name, value]) => [name, convert(value)]));
  };
  const asText = shaped(String);
  return option.accepts(asText) ? asText : shaped(numberOrText);
}

/** Commas part the assignments, and also the items of a list, as in `lstm.units=50,20,lstm.epochs=9`. */
const assignmentsIn = (texts: string[]): string[] =>
  texts.flatMap((text) => text.split(/,(?=[^,]*=)/)).map((text) => text.trim());

function settingOf(text: string): unknown {
  const values = items([text.replace(/^\[(.*)\]$/, '$1')]).map((item) =>
    item === 'true' || item === 'false' ? item === 'true' : numberOrText(item),
  );
  return values.length === 1 ? values[0] : values;
}

/** `units=8..64`, `units=16,32+16` for a choice of one layer or two, or bare names for their usual values. */
function rangesIn(text: string): [string, unknown][] {
  if (!text.includes('=')) return items([text]).map((name) => [name, true]);
  const [name, values] = pair(text, '--vary', 'units=8..64');
  return [
    [
      name,
      values.includes('..')
        ? values
        : items([values]).map((choice) => settingOf(choice.replaceAll('+', ','))),
    ],
  ];
}

/** The options of each part of a hybrid that is that model, made if need be. */
function partsNamed(
  options: Record<string, unknown>,
  model: string,
  name: string,
): Record<string, unknown>[] {
  const { first = '', second = '' } = /^(?<first>.*)[+*](?<second>.*)$/.exec(model)?.groups ?? {};
  return Object.entries({ first, second }).flatMap(([side, part]) => {
    if (!part.split(/[+*]/).includes(name)) return [];
    const own = (options[side] = { ...(options[side] as object) });
    return part === name ? [own] : partsNamed(own, part, name);
  });
}

/** Applies each `NAME.option=value` to the models of that name, also within hybrids, or else leaves it to a feature set or a step. */
function withAssignments(
  options: Record<string, unknown>,
  assignments: string[],
  /** The model that runs if none is named, for a command that runs any. */
  fallback?: string,
): Record<string, unknown> {
  // Without --model, setting a model's option asks for that model.
  const known = describeModels().flatMap(({ models }) => models);
  const named = [...new Set(assignments.map((text) => text.split('.')[0]))].filter(
    (name) => known.includes(name) && name !== options.baseline,
  );
  const asked = options.models ?? (fallback === undefined ? [] : named.length > 0 ? named : [fallback]);
  if (!Array.isArray(asked)) return options;
  const models: unknown[] = asked;

  const specs = models.map((spec): Record<string, unknown> =>
    typeof spec === 'object' ? { ...spec } : { model: spec },
  );
  if (
    typeof options.baseline === 'string' &&
    !specs.some((spec) => (spec.name ?? spec.model) === options.baseline)
  )
    specs.push({ model: options.baseline });
  const stages = new Map(Object.entries<object>({ ...(options.stageOptions as Record<string, object>) }));
  const changed = { ...options };
  for (const text of assignments) {
    const [key, value] = pair(text, '--set', 'lstm.units=50');
    const [name, ...path] = key.split('.');
    if (path.length === 0)
      throw new TapecastError(
        'bad-option',
        `--set ${text} must name what it sets and its option, like lstm.units=50.`,
      );
    const setting = { [path.join('.')]: settingOf(value) };
    const reached = specs.flatMap((spec) =>
      (spec.name ?? spec.model) === name ? [spec] : partsNamed(spec, String(spec.model), name),
    );
    if (reached.length > 0) changed.models = specs;
    else changed.stageOptions = Object.fromEntries(stages.set(name, { ...stages.get(name), ...setting }));
    for (const spec of reached) Object.assign(spec, setting);
  }
  return changed;
}

/** Adds the flags of the SDK's function of the same name, and those of reading. */
export function addFlags(command: Command): Command {
  const described = describeOptions(command.name() as CommandName);
  for (const { flag, help } of described) {
    const option = new Option(flag, help);
    command.addOption(option.required ? option.argParser(collect) : option);
  }
  if (described.some(({ key }) => key === 'features'))
    command.option(
      '--set <NAME.option=value>',
      'set an option of a model, a feature set or a step, as listed below; without --model, the models named here run in place of the default',
      collect,
    );
  return command.option(
    '--config <file>',
    'take options from a JSON or YAML file; flags override it',
    collect,
  );
}

/** What Commander hands a command. */
export type Flags = Given & { set?: string[]; config?: string[]; json?: true; scores?: true };

export function requiredOut({ out }: Record<string, unknown>, example: string): string {
  if (typeof out === 'string') return out;
  throw new TapecastError('bad-option', `Say where to write it, such as --out ${example}.`);
}

/** The SDK's options from the config file and the flags. The SDK checks them. */
export async function optionsFrom(
  command: CommandName,
  given: Flags,
): Promise<{ reading: ReadOptions; running: Record<string, unknown> }> {
  const described = describeOptions(command);
  const takes = (name: string): boolean => described.some(({ key }) => key === name);
  // One config can serve every command, so each passes over what only a forecast or a search takes.
  const others = [
    ...describeOptions('tune').map(({ key }) => key),
    ...describeOptions().map(({ key }) => key),
    ...(takes('features') ? [] : ['stageOptions']),
  ].filter((key) => !takes(key));
  const configs = await Promise.all((given.config ?? []).map(readConfig));
  let options = Object.fromEntries(
    configs.flatMap((config) => Object.entries(config)).filter(([key]) => !others.includes(key)),
  );
  for (const option of described) {
    const texts = given[new Option(option.flag).attributeName()];
    if (texts !== undefined) options[option.key] = texts === true ? true : valueOf(option, texts);
  }
  const fallback = command === 'tune' || options.pooled === true ? DEFAULT_NETWORK : DEFAULT_MODEL;
  if (given.set)
    options = withAssignments(options, assignmentsIn(given.set), takes('models') ? fallback : undefined);
  const isOfReading = (name: string): boolean =>
    described.some(({ key, of }) => key === name && of === 'read');
  const [reading, running] = [true, false].map((wanted) =>
    Object.fromEntries(Object.entries(options).filter(([name]) => isOfReading(name) === wanted)),
  );
  return { reading, running };
}
