import { backtest, describeModels, forecast, inspect, read, version } from '@tapecast/sdk';
import { Command } from 'commander';
import { addFlags, optionsFrom } from './flags.ts';
import { withProgressBar } from './progress.ts';
import { inspectionScreen } from './screen/inspection.ts';
import { runScreen } from './screen/run.ts';
import { paragraph, plural, printable, table } from './screen/text.ts';

type Flags = Parameters<typeof optionsFrom>[0] & { json?: true };

const MOST_FINDINGS = 8;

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
  const { reading, running } = await optionsFrom(flags);
  const data = await read(files, reading);
  const result = await withProgressBar((onProgress) => run(data, { ...running, onProgress }));
  // The predictions are long, and --out has them.
  if (flags.json) printJson({ ...result, predictions: undefined });
  else print(runScreen(result));
  for (const { message } of result.findings.slice(0, MOST_FINDINGS)) warn(paragraph(`Data: ${message}`));
  const unsaid = result.findings.length - MOST_FINDINGS;
  if (unsaid > 0) warn(`Data: \`tapecast inspect\` lists ${plural(unsaid, 'more finding')}.`);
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
      .argument('<files...>', 'files, folders or - for stdin, each also as NAME=file')
      .option('--json', 'print one JSON object');

  addFlags(command('forecast', 'test on the past, give a verdict, then forecast from the last row'), true)
    .addHelpText('after', modelOptionsHelp)
    .action(runWith(forecast));
  addFlags(command('backtest', 'test on the past and give a verdict'), true)
    .addHelpText('after', modelOptionsHelp)
    .action(runWith(backtest));
  addFlags(command('inspect', 'say what was read, and what looks wrong'), false).action(
    async (files: string[], flags: Flags) => {
      const inspection = inspect(await read(files, (await optionsFrom(flags)).reading));
      if (flags.json) printJson(inspection);
      else print(inspectionScreen(inspection));
    },
  );
  return program;
}
