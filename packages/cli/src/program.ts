import { backtest, describeModels, forecast, inspect, read, version } from '@tapecast/sdk';
import { Command } from 'commander';
import { addRunFlags, optionsFrom } from './flags.ts';
import { withProgressBar } from './progress.ts';
import { inspectionScreen } from './screen/inspection.ts';
import { runScreen } from './screen/run.ts';
import { paragraph, printable, table } from './screen/text.ts';

type Flags = Parameters<typeof optionsFrom>[0] & { json?: true };

const print = (text: string): boolean => process.stdout.write(`${printable(text)}\n`);
const printJson = (value: object): boolean => process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
export const warn = (text: string): boolean => process.stderr.write(`${printable(text)}\n`);

function modelOptionsHelp(): string {
  const rows = describeModels().map(({ key, help, default: value }) => [
    key,
    `${help} (default: ${String(value)})`,
  ]);
  return `\nModel options:\n${table(rows)}`;
}

const runWith = (run: typeof backtest) => async (files: string[], flags: Flags) => {
  const options = await optionsFrom(flags);
  const data = await read(files);
  const result = await withProgressBar((onProgress) => run(data, { ...options, onProgress }));
  // The predictions are long, and --out has them.
  if (flags.json) printJson({ ...result, predictions: undefined });
  else print(runScreen(result));
  for (const note of result.notes) warn(paragraph(`Note: ${note}`));
  for (const { series, model, message } of result.failed)
    warn(paragraph(`Failed: ${model} on ${series}. ${message}`));
  if (result.failed.length > 0) process.exitCode = 3;
};

export function createProgram(): Command {
  const program = new Command('tapecast')
    .description('Fast, honest forecasts of market time series.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Run with --help to see the choices.');
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<files...>', 'data files, or NAME=file')
      .option('--json', 'print one JSON object');

  addRunFlags(command('forecast', 'test on the past, give a verdict, then forecast from the last row'))
    .addHelpText('after', modelOptionsHelp)
    .action(runWith(forecast));
  addRunFlags(command('backtest', 'test on the past and give a verdict'))
    .addHelpText('after', modelOptionsHelp)
    .action(runWith(backtest));
  command('inspect', 'say what was read from each file').action(async (files: string[], flags: Flags) => {
    const inspection = inspect(await read(files));
    if (flags.json) printJson(inspection);
    else print(inspectionScreen(inspection));
  });
  return program;
}
