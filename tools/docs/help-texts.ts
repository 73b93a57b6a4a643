import { createProgram } from '@tapecast/cli';
import type { Command } from 'commander';

function helpOf(command: Command): string {
  let text = '';
  command.configureOutput({ writeOut: (part) => (text += part), getOutHasColors: () => false }).outputHelp();
  return text;
}

/** By the arguments that ask for each. */
export function helpTexts(): Record<string, string> {
  const program = createProgram();
  return {
    '--version': `${program.version() ?? ''}\n`,
    '--help': helpOf(program),
    ...Object.fromEntries(program.commands.map((command) => [`${command.name()} --help`, helpOf(command)])),
  };
}
