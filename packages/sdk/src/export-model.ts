import { exportableOf, parseOptions } from '@tapecast/engine';
import { exportFiles } from '@tapecast/tfjs';
import { parseData } from './data.ts';
import { exportSchema, type ExportOptions } from './options.ts';
import { outputFor } from './output-folder.ts';
import { loadCatalogue, pluginsAt } from './plugins.ts';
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
  const [saved, catalogue] = [await loadModel(source), await loadCatalogue(await pluginsAt(plugins))];
  const files = exportFiles(exportableOf(saved, { model, data }, catalogue));
  const output = await outputFor(out, Object.keys(files), data);
  await output?.write(files);
  return files;
}
