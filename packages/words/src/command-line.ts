import { flags, type Finding, type SearchResult, type SeriesDiagnosis } from '@tapecast/engine';

/** A schema of options, whose flags are in the engine's registry. */
interface OptionsSchema {
  shape: Record<string, Parameters<typeof flags.get>[0]>;
}

export interface CommandLine {
  /** The command that is running. */
  command?: string;
  /** A key's flag is that of the first schema that has the key. */
  schemas: OptionsSchema[];
  /** The config file of each option that came from one. Such an option keeps its key. */
  configFiles?: ReadonlyMap<string, string>;
}

/** The SDK's functions whose commands have other names. */
const COMMANDS: Partial<Record<string, string>> = {
  auditScript: 'audit',
  exportModel: 'export',
  serve: 'worker',
};

/** A term in backticks, perhaps "in `someFunction()`". Quoted text and later lines are the user's, and match whole. */
const TERM = /"[^"\n]*"|\n.*|`([^`\n]+)`(?: in `(\w+)\(\)`)?/g;
const CALL = /^(\w+)\((?:\{ (.+) \})?\)$/;
const OPTION = /^(\w+)(?:: (.+))?$/;
const ASSIGNMENT = /^[\w+*-]+(\.[\w-]+)+=\S+$/;

/**
 * Rewrites a message of the SDK in the command line's terms, and leaves any other text in backticks as it is.
 *
 * | SDK                             | Command line           |
 * | ------------------------------- | ---------------------- |
 * | `horizons`, `predict: return`   | --horizon, --predict return |
 * | `gru.reset=before`              | --set gru.reset=before |
 * | `stageOptions`                  | --set                  |
 * | `fit()`, `fit({ each: true })`  | `tapecast fit`, `tapecast fit --each` |
 * | `command` in `auditScript()`    | --command, if the command is `audit` |
 */
export function inCommandLineTerms(text: string, { command, schemas, configFiles }: CommandLine): string {
  const commandOf = (name: string): string => COMMANDS[name] ?? name;

  function flagOf(key: string): string | undefined {
    if (key === 'stageOptions') return '--set';
    const schema = schemas.find(({ shape }) => Object.hasOwn(shape, key));
    return schema && flags.get(schema.shape[key])?.flag.split(' ')[0];
  }

  function optionOf(term: string): string | undefined {
    const [, key = '', value = 'true'] = OPTION.exec(term) ?? [];
    const file = configFiles?.get(key);
    if (file !== undefined) return `\`${term}\` in ${file}`;
    const flag = flagOf(key);
    return flag && (value === 'true' ? flag : `${flag} ${value}`);
  }

  function translate(term: string): string {
    if (ASSIGNMENT.test(term)) return `--set ${term}`;
    const [, name = '', option = ''] = CALL.exec(term) ?? [];
    if (name) return `\`${['tapecast', commandOf(name), optionOf(option)].filter(Boolean).join(' ')}\``;
    return optionOf(term) ?? `\`${term}\``;
  }

  return (
    text
      // An unknown key has no flag.
      .replace(/^(There is no option )`([^`]+)`/, '$1$2')
      // A refused value names both, where the key is not plain from the flag.
      .replace(/^`(\w+)`(?= must be .*, but got )/, (term, key: string) =>
        [undefined, `--${key}`].includes(flagOf(key)) || configFiles?.has(key) ? term : `${term} (${key})`,
      )
      .replace(TERM, (match, term?: string, owner?: string) => {
        if (term === undefined) return match;
        const isOwn = owner === undefined || commandOf(owner) === command;
        return isOwn ? translate(term) : `${translate(term)} in ${translate(`${owner}()`)}`;
      })
  );
}

/** The fields of any result that hold messages. */
export interface WithMessages {
  notes?: string[];
  findings?: Finding[];
  failed?: { message: string }[];
  search?: SearchResult;
  series?: { name: string; season?: SeriesDiagnosis['season'] }[];
}

/** A copy of a result, with `reword` applied to each of its messages. */
export function mapMessages<Result extends WithMessages>(
  result: Result,
  reword: (text: string) => string,
): Result {
  const { notes, findings, failed, search, series } = result;
  const reworded = <Item extends { message: string }>(item: Item): Item => ({
    ...item,
    message: reword(item.message),
  });
  const trials = search?.trials.map((trial) =>
    trial.failure === undefined ? trial : { ...trial, failure: reword(trial.failure) },
  );
  return {
    ...result,
    ...(notes && { notes: notes.map((note) => reword(note)) }),
    ...(findings && { findings: findings.map(reworded) }),
    ...(failed && { failed: failed.map(reworded) }),
    ...(search && { search: { ...search, trials } }),
    ...(series && {
      series: series.map((one) =>
        one.season ? { ...one, season: { ...one.season, meaning: reword(one.season.meaning) } } : one,
      ),
    }),
  };
}
