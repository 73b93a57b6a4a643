import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { backtest, type BacktestResult, type Data, type SingleSeriesOptions } from 'tapecast';

/** A study's runs, each in a folder of its name. A second run there fits only what is missing. */
export class Runs {
  constructor(private readonly folder: string) {}

  async keep<Result extends object>(name: string, run: (out: string) => Promise<Result>): Promise<Result> {
    console.error(`Running ${name}`);
    const out = join(this.folder, name);
    const result = await run(out);
    await writeFile(join(out, 'result.json'), JSON.stringify({ ...result, predictions: undefined }));
    return result;
  }

  async backtest(name: string, data: Data, options: SingleSeriesOptions): Promise<BacktestResult> {
    const result = await this.keep(name, (out) => backtest(data, { ...options, out }));
    if (result.failed.length > 0)
      throw new Error(result.failed.map(({ model, message }) => `${name}, ${model}: ${message}`).join('\n'));
    return result;
  }
}
