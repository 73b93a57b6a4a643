import { setFlagsFromString } from 'node:v8';
import { TapecastError, type ErrorCode } from '@tapecast/sdk';
import { CommanderError } from 'commander';
import { warn } from './output.ts';
import { createProgram } from './program.ts';
import { watchStandardStreams } from './standard-streams.ts';
import { errorMessage } from './wording.ts';

const USERS_TO_MEND: ErrorCode[] = [
  'bad-option',
  'bad-input',
  'ambiguous',
  'too-little-history',
  'too-large',
  'looks-ahead',
];

function exitCodeFor(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  warn(`error: ${errorMessage(error)}`);
  return error instanceof TapecastError && USERS_TO_MEND.includes(error.code) ? 2 : 1;
}

// A worker's heap starts so small that it is collected whole several times a second, and each time V8 drops compiled code.
setFlagsFromString('--initial-old-space-size=48');

watchStandardStreams((error) => {
  const code = exitCodeFor(error);
  // At exit, so that what a command concludes later does not hide it.
  process.on('exit', () => (process.exitCode = code));
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
