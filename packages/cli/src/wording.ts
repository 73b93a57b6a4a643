import { schemasOf, TapecastError, type CommandName } from '@tapecast/sdk';
import { inCommandLineTerms, mapMessages, type CommandLine, type WithMessages } from '@tapecast/words';

/** A process runs one command. */
let current: CommandLine = { schemas: [] };

/** `configFiles` has the file of each option that a config gave and no flag overrode. */
export function setCommand(command: CommandName, configFiles?: ReadonlyMap<string, string>): void {
  // A hint may name a flag of `forecast` or `fit`, as in "fit again with --as-of".
  current = { command, schemas: [...schemasOf(command), ...schemasOf('forecast')], configFiles };
}

/** A message of the SDK, with flags in place of option keys. */
export const inFlags = (text: string): string =>
  inCommandLineTerms(text, { ...current, configFiles: undefined });

export const withFlags = <Result extends WithMessages>(result: Result): Result =>
  mapMessages(result, inFlags);

/** A wrong option is named as the user gave it: by its flag, or by its key and config file. */
export function errorMessage(error: unknown): string {
  if (!(error instanceof TapecastError)) return error instanceof Error ? error.message : String(error);
  return error.code === 'bad-option' ? inCommandLineTerms(error.message, current) : inFlags(error.message);
}
