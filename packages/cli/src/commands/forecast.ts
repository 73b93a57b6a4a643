import { backtest, fit, forecast, loadModel, predict, read, startWorkers } from '@tapecast/sdk';
import type { BacktestResult, CommandName } from '@tapecast/sdk';
import { optionsFrom, requiredOut, type Flags } from '../flags.ts';
import { print, printJson, remarkOn, warn } from '../output.ts';
import { withProgressBar } from '../progress.ts';
import { runScreen } from '../screen/run.ts';
import { scoresScreen } from '../screen/scores.ts';
import { paragraph } from '../screen/text.ts';

function show(result: BacktestResult, { json, scores }: Flags): void {
  // The predictions and the model are long, and --out has them.
  if (json) printJson({ ...result, predictions: undefined, model: undefined });
  else print(runScreen(result) + (scores ? `\n\n${scoresScreen(result)}` : ''));
  remarkOn(result);
}

const testWith = (name: CommandName, run: typeof backtest) => async (files: string[], flags: Flags) => {
  const { reading, running } = await optionsFrom(name, flags);
  if (running.threads === undefined) startWorkers();
  const data = await read(files, reading);
  show(await withProgressBar((onProgress) => run(data, { ...running, onProgress })), flags);
};

export const forecastCommand = testWith('forecast', forecast);
export const backtestCommand = testWith('backtest', backtest);

export async function fitCommand(files: string[], flags: Flags): Promise<void> {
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

export async function predictCommand(path: string, files: string[], flags: Flags): Promise<void> {
  const { reading, running } = await optionsFrom('predict', flags);
  show(await predict(await loadModel(path), await read(files, reading), running), flags);
}
