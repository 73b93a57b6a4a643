import { createHash } from 'node:crypto';
import { readFile, realpath } from 'node:fs/promises';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isOwnModule, isPath } from './plugin-hooks.ts';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*(?:new URL\(\s*)?(['"`])([^'"`\n]+)\1/g;
/** An `import()` or `require()` of anything but one string. */
const COMPUTED_IMPORT = /(?<![.\w])(?:import|require)\((?!\s*(?:new URL\(\s*)?(['"`])[^'"`$\n]+\1\s*[,)]|\))/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/;

/** What a plugin runs. */
export interface PluginCode {
  /** The real path of the plugin itself. */
  entry: string;
  /** Of the code, and not of where it lies. */
  hash: string;
  /** The text of the plugin and of each local module that it imports, by its real path. */
  modules: Map<string, string>;
  /** The name and version of each installed package that those import, by its folder. */
  packages: Map<string, string>;
  /** Whether it may also import modules that cannot be told from its text. */
  hasComputedImport: boolean;
}

/** Undefined unless it is installed; a package that is linked from elsewhere changes without a new version. */
async function installedPackage(specifier: string, importer: string): Promise<[string, string] | undefined> {
  const name = PACKAGE_NAME.exec(specifier)?.[0] ?? specifier;
  for (const folder of createRequire(importer).resolve.paths(name) ?? []) {
    const path = await realpath(join(folder, name, 'package.json')).catch(() => undefined);
    if (path === undefined) continue;
    if (!path.includes('node_modules')) return undefined;
    const { version } = JSON.parse(await readFile(path, 'utf8')) as { version?: string };
    return [dirname(path), `${name}@${version ?? ''}`];
  }
  return undefined;
}

async function localModule(specifier: string, importer: string): Promise<string | undefined> {
  try {
    const path = createRequire(importer).resolve(
      specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier,
    );
    return isOwnModule(path) ? undefined : await realpath(path);
  } catch {
    // It stands in a comment, or in a branch that is never taken.
    return undefined;
  }
}

export async function pluginCode(path: string): Promise<PluginCode> {
  const entry = await realpath(path);
  const [modules, packages] = [new Map([[entry, '']]), new Map<string, string>()];
  for (const file of modules.keys()) {
    const text = await readFile(file, 'utf8');
    modules.set(file, text);
    for (const [, , specifier] of text.matchAll(IMPORT)) {
      if (isBuiltin(specifier) || /^tapecast(\/|$)/.test(specifier)) continue;
      const installed = isPath(specifier) ? undefined : await installedPackage(specifier, file);
      const local = installed ? undefined : await localModule(specifier, file);
      if (installed) packages.set(...installed);
      if (local !== undefined && !modules.has(local)) modules.set(local, '');
    }
  }
  const hash = createHash('sha256');
  for (const text of [...modules.values(), ...packages.values()]) hash.update(text);
  const hasComputedImport = [...modules.values()].some((text) => COMPUTED_IMPORT.test(text));
  return { entry, hash: hash.digest('hex'), modules, packages, hasComputedImport };
}
