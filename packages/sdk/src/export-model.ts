import { join } from 'node:path';
import { exportableOf, parseOptions, TapecastError } from '@tapecast/engine';
import { holdsModel, prepareFolder, writeFiles } from '@tapecast/io';
import { exportFiles } from '@tapecast/tfjs';
import { parseData } from './data.ts';
import { exportSchema, type ExportOptions } from './options.ts';
import { catalogueOf, pluginPaths } from './plugins.ts';
import { loadModel, type ModelSource } from './saved-models.ts';

/**
 * Converts a saved network to TensorFlow.js's format. Returns `model.json`, `weights.bin` and `description.json` by
 * name, and with `out` writes them there. With `data`, the description has the input at their last row.
 */
export async function exportModel(
  source: ModelSource,
  options: ExportOptions = {},
): Promise<Record<string, string | Uint8Array>> {
  const { model, data: given, plugins, out } = parseOptions(exportSchema, options);
  const data = given === undefined ? undefined : parseData(given);
  const [saved, catalogue] = [await loadModel(source), await catalogueOf(pluginPaths(plugins))];
  const files = exportFiles(exportableOf(saved, { model, data }, catalogue));
  if (out === undefined) return files;
  await prepareFolder(out);
  for (const path of Object.keys(files).map((name) => join(out, name))) {
    if (await holdsModel(path))
      throw new TapecastError(
        'bad-option',
        `The export would replace the saved model ${path}. Give another \`out\`.`,
      );
  }
  await writeFiles(out, files);
  return files;
}
