import {
  audit,
  auditScript,
  backtest,
  describeOptions,
  diagnose,
  exportModel,
  features,
  featuresAsCsv,
  select,
  startWorkers,
  fit,
  forecast,
  inspect,
  loadModel,
  predict,
  read,
  TapecastError,
  version,
} from '@tapecast/sdk';
import type { AuditResult, BacktestResult, CommandName, Finding, ScriptAudit } from '@tapecast/sdk';
import { listed, plural } from '@tapecast/words';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { addFlags, optionsFrom } from './flags.ts';
import { interruptible } from './interrupt.ts';
import { withProgressBar } from './progress.ts';
import { auditScreen } from './screen/audit.ts';
import { diagnosisScreen } from './screen/diagnosis.ts';
import { inspectionScreen } from './screen/inspection.ts';
import { modelOptionsHelp, stageOptionsHelp } from './screen/model-options.ts';
import { runScreen } from './screen/run.ts';
import { scoresScreen } from './screen/scores.ts';
import { scriptAuditScreen } from './screen/script-audit.ts';
import { selectionScreen } from './screen/selection.ts';
import { paragraph, printable } from './screen/text.ts';

type Flags = Parameters<typeof optionsFrom>[1] & { json?: true; scores?: true };

const MOST_FINDINGS = 8;
const FILES = 'files, folders or - for stdin, each also as NAME=file';
const SCORES = 'also print every score, by period too, and a trading rule';
const MODEL = 'a file that `fit` wrote';

const print = (text: string): boolean => process.stdout.write(`${printable(text)}\n`);
const printJson = (value: object): boolean => process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
export const warn = (text: string): boolean => process.stderr.write(`${printable(text)}\n`);

function warnOf(findings: Finding[]): void {
  for (const { message } of findings.slice(0, MOST_FINDINGS)) warn(paragraph(`Data: ${message}`));
  const unsaid = findings.length - MOST_FINDINGS;
  if (unsaid > 0) warn(`Data: \`tapecast inspect\` lists ${plural(unsaid, 'more finding')}.`);
}

function show(result: BacktestResult, { json, scores }: Flags): void {
  // The predictions and the model are long, and --out has them.
  if (json) printJson({ ...result, predictions: undefined, model: undefined });
  else print(runScreen(result) + (scores ? `\n\n${scoresScreen(result)}` : ''));
  remarkOn(result);
}

function remarkOn(result: Pick<BacktestResult, 'findings' | 'notes' | 'failed'>): void {
  warnOf(result.findings);
  for (const note of result.notes) warn(paragraph(`Note: ${note}`));
  for (const { series, model, message } of result.failed)
    warn(paragraph(`Failed: ${model} on ${series}. ${message}`));
  if (result.failed.length > 0) process.exitCode = 3;
}

function requiredOut({ out }: Record<string, unknown>, example: string): string {
  if (typeof out === 'string') return out;
  throw new TapecastError('bad-option', `Say where to write it, such as --out ${example}.`);
}

const testWith = (name: CommandName, run: typeof backtest) => async (files: string[], flags: Flags) => {
  const { reading, running } = await optionsFrom(name, flags);
  if (running.threads === undefined) startWorkers();
  const data = await read(files, reading);
  show(await withProgressBar((onProgress) => run(data, { ...running, onProgress })), flags);
};

async function fitCommand(files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('fit', flags);
  const out = requiredOut(running, 'model.tapecast');
  const data = await read(files, reading);
  const result = await withProgressBar((onProgress) => fit(data, { ...running, onProgress }));
  show(result, flags);
  warn(
    paragraph(
      `Saved to ${out}: the last fold's fit, which learned from rows up to ${result.model.trainedTo.date}.`,
    ),
  );
}

async function predictCommand(path: string, files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('predict', flags);
  show(await predict(await loadModel(path), await read(files, reading), running), flags);
}

async function exportCommand(path: string, files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('export', flags);
  const out = requiredOut(running, 'web-model/');
  const model = await loadModel(path);
  const data = files.length > 0 ? await read(files, reading) : undefined;
  const written = Object.keys(await exportModel(model, { ...running, data }));
  if (flags.json) printJson({ out, files: written });
  else
    print(
      paragraph(
        `Wrote ${listed(written)} to ${out}. The last says how to make the input and read the output.`,
      ),
    );
}

async function featuresCommand(files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('features', flags);
  if (running.format === 'parquet') requiredOut(running, 'tables/');
  const table = await features(await read(files, reading), running);
  const [rows, columns] = [table.times.length, table.columns.map(({ name }) => name)];
  if (flags.json) printJson({ series: table.series, rows, columns });
  else if (running.out !== undefined)
    print(`Wrote ${plural(rows, 'row')} of ${plural(columns.length, 'feature')}.`);
  // The process's own handler reports a failure to write.
  else await pipeline(featuresAsCsv(table), process.stdout, { end: false }).catch(() => undefined);
}

async function selectCommand(files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('select', flags);
  const selection = await select(await read(files, reading), running);
  if (flags.json) printJson(selection);
  else print(selectionScreen(selection));
}

async function diagnoseCommand(files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('diagnose', flags);
  const diagnosis = await diagnose(await read(files, reading), running);
  if (flags.json) printJson(diagnosis);
  else print(diagnosisScreen(diagnosis));
  warnOf(diagnosis.findings);
  for (const { series, message } of diagnosis.failed) warn(paragraph(`Failed: ${series}. ${message}`));
  if (diagnosis.failed.length > 0) process.exitCode = 3;
}

async function auditCommand([file, ...prices]: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('audit', flags);
  const { command } = running;
  let result: AuditResult | ScriptAudit;
  if (command === undefined) {
    const data = prices.length > 0 ? await read(prices, reading) : undefined;
    result = await audit(file, { ...reading, ...running, prices: data });
  } else {
    if (prices.length > 0)
      throw new TapecastError('bad-option', '--command takes one file, which is the one that is cut.');
    // One config can serve a forecast too.
    const ofForecast = describeOptions().map(({ key }) => key);
    const own = Object.fromEntries(Object.entries(running).filter(([key]) => !ofForecast.includes(key)));
    result = await interruptible((signal) =>
      auditScript(file, { ...reading, ...own, command: command as string, signal }),
    );
  }
  if (flags.json) printJson({ ...result, predictions: undefined });
  else print('leaks' in result ? scriptAuditScreen(result) : auditScreen(result, flags.scores));
  remarkOn(result);
  if (!result.passed) process.exitCode = 4;
}

async function inspectCommand(files: string[], flags: Flags): Promise<void> {
  const inspection = inspect(await read(files, (await optionsFrom('inspect', flags)).reading));
  if (flags.json) printJson(inspection);
  else print(inspectionScreen(inspection));
}

export function createProgram(): Command {
  const program = new Command('tapecast')
    .description('Fast, honest forecasts of market time series.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Run with --help to see the choices.');
  const command = (name: CommandName, description: string): Command =>
    addFlags(program.command(name).description(description).option('--json', 'print one JSON object'));
  const staged = (name: CommandName, description: string): Command =>
    command(name, description).argument('<files...>', FILES).addHelpText('after', stageOptionsHelp);
  const testing = (name: CommandName, description: string): Command =>
    staged(name, description).option('--scores', SCORES).addHelpText('after', modelOptionsHelp);

  testing('forecast', 'test on the past, give a verdict, then forecast from the last row').action(
    testWith('forecast', forecast),
  );
  testing('backtest', 'test on the past and give a verdict').action(testWith('backtest', backtest));
  command('inspect', 'say what was read, and what looks wrong')
    .argument('<files...>', FILES)
    .action(inspectCommand);
  command('diagnose', 'test for stationarity, autocorrelation, trend, season and missing rows')
    .argument('<files...>', FILES)
    .action(diagnoseCommand);
  command('audit', "judge another tool's predictions, or test a script for leaks with --command")
    .argument('<files...>', 'the predictions, and then any price files; with --command, the price file')
    .option('--scores', SCORES)
    .action(auditCommand);
  staged('features', 'write the table of features, as CSV unless --out is given').action(featuresCommand);
  staged('select', 'prune the features on all rows, and rank what is left').action(selectCommand);
  testing('fit', 'as forecast, and save the model with its verdict').action(fitCommand);
  command('predict', 'forecast from newer rows with a saved model')
    .argument('<model>', MODEL)
    .argument('<files...>', FILES)
    .action(predictCommand);
  command('export', "convert a saved network to TensorFlow.js's format")
    .argument('<model>', MODEL)
    .argument('[files...]', "data, to add their last row's input as an example")
    .action(exportCommand);
  return program;
}
