import { randomUUID } from 'node:crypto';
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { TapecastError } from '@tapecast/engine';
import type { PluginCode } from './plugin-code.ts';
import { LOAD_PARAMETER } from './plugin-hooks.ts';

const { cache: required } = createRequire(import.meta.url);

/** Each module's text and each package's version, as this thread last loaded them. */
const loaded = new Map<string, string>();
/** The local files that plugins have loaded with `require`, whether or not their text shows it. */
const requiredByPlugins = new Set<string>();
let hasHooks = false;

/** Node cannot load an addon again, or an ES module that `require` loaded. */
const isFixed = (file: string): boolean =>
  file.endsWith('.node') || isModuleNamespaceObject(required[file]?.exports);

/** Installed packages may be shared with the caller, so they too stay as they are. */
function assertReloadable({ entry, modules, packages }: PluginCode): void {
  // What a fixed module imports stays with it.
  const isPinned = [...modules.keys()].some(isFixed);
  const fixed = [...packages, ...(isPinned ? modules : [])];
  const changed = fixed.find(([path, stamp]) => (loaded.get(path) ?? stamp) !== stamp);
  if (!changed) return;
  throw new TapecastError(
    'bad-option',
    `\`plugins: ${entry}\` uses ${changed[0]}, which has changed since this process loaded it, and cannot be loaded again. Restart the process.`,
  );
}

/** Gives a function that imports a plugin afresh. Those that it imports share their local modules. */
export function freshImporter(plugins: PluginCode[]): (plugin: PluginCode) => Promise<object> {
  plugins.forEach(assertReloadable);
  for (const { modules, packages, hasComputedImport } of plugins) {
    for (const [path, stamp] of [...modules, ...packages]) loaded.set(path, stamp);
    for (const file of modules.keys()) requiredByPlugins.add(file);
    // The hooks start a thread, which a plugin of one file can do without.
    if (!hasHooks && (modules.size > 1 || hasComputedImport)) {
      register('./plugin-hooks.js', import.meta.url);
      hasHooks = true;
    }
  }
  for (const file of requiredByPlugins) if (!isFixed(file)) Reflect.deleteProperty(required, file);

  const query = `?${LOAD_PARAMETER}=${randomUUID()}`;
  return async ({ entry }) => {
    const before = new Set(Object.keys(required));
    try {
      return (await import(pathToFileURL(entry).href + query)) as object;
    } finally {
      for (const file of Object.keys(required))
        if (!before.has(file) && !file.includes('node_modules')) requiredByPlugins.add(file);
    }
  };
}
