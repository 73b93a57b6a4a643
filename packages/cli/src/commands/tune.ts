import { join } from 'node:path';
import { CONFIG_FILE, read, startWorkers, tune } from '@tapecast/sdk';
import { treatmentInWords } from '@tapecast/words';
import { optionsFrom, type Flags } from '../flags.ts';
import { print, printJson, printWarnings, warn } from '../output.ts';
import { withProgress } from '../progress.ts';
import { scoresScreen } from '../screen/scores.ts';
import { paragraph } from '../screen/text.ts';
import { tuningScreen } from '../screen/tuning.ts';
import { withFlags } from '../wording.ts';

export async function tuneCommand(files: string[], flags: Flags): Promise<void> {
  const { readOptions, runOptions } = await optionsFrom('tune', flags);
  if (runOptions.threads === undefined) startWorkers();
  const data = await read(files, readOptions);
  // The config may be the one that an earlier search left in --out.
  data.files?.push(...(flags.config ?? []));
  const result = withFlags(
    await withProgress((progressOptions) => tune(data, { ...runOptions, ...progressOptions })),
  );
  const { out } = runOptions;
  if (flags.json) printJson({ ...result, predictions: undefined });
  else {
    const config = `The config, which --out would write to ${CONFIG_FILE}:\n${JSON.stringify(result.config)}`;
    print(
      [
        tuningScreen(result),
        ...(flags.scores ? [scoresScreen(result)] : []),
        ...(out === undefined ? [config] : []),
      ].join('\n\n'),
    );
  }
  printWarnings(flags.json ? result : { ...result, ...treatmentInWords(result) });
  if (typeof out !== 'string') return;
  const won = result.comparisons.some(
    ({ point, interval }) => point.verdict === 'better' || interval?.verdict === 'better',
  );
  const doubt = won ? '' : ' On the later rows it did not clearly beat the untuned settings.';
  const reading = Object.keys(readOptions).length > 0 ? ', the same options for reading them,' : '';
  warn(
    paragraph(
      `\`tapecast forecast\` runs the winner with the same files${reading} and --config ${join(out, CONFIG_FILE)}.${doubt}`,
    ),
  );
}
