import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { catalogueWith, messageOf, TapecastError, type Catalogue, type Definition } from '@tapecast/engine';
import { missingTfjs } from '@tapecast/tfjs';
import { pluginCode, type PluginCode } from './plugin-code.ts';
import { freshImporter } from './plugin-loader.ts';

/** A plugin as it was when a call began. Every thread runs that code, or refuses. */
export interface Plugin {
  path: string;
  hash: string;
  /** Where the hash may miss some of its code, this differs from call to call, so that nothing is reused. */
  nonce?: string;
}

const isDefinition = (value: unknown): value is Definition =>
  typeof value === 'object' && value !== null && 'defines' in value && 'name' in value;

const loading = <Result>(path: string, work: Promise<Result>): Promise<Result> =>
  work.catch((cause: unknown) => {
    if (messageOf(cause).includes("'@tensorflow/tfjs-node'")) throw missingTfjs(cause);
    throw new TapecastError('bad-option', `\`plugins: ${path}\` did not load: ${messageOf(cause)}`, {
      cause,
    });
  });

function definitionsIn(path: string, exported: object): Definition[] {
  const definitions = Object.values(exported).flat().filter(isDefinition);
  if (definitions.length > 0) return definitions;
  throw new TapecastError(
    'bad-option',
    `\`plugins: ${path}\` defines nothing. Export what defineFeature, defineStep, defineModel or defineTfjsModel returns.`,
  );
}

/** Absolute paths, which stay valid if the working directory changes. */
export const pluginPaths = (plugins: string[]): string[] => plugins.map((path) => resolve(path));

const codeAt = (paths: string[]): Promise<PluginCode[]> =>
  Promise.all(paths.map((path) => loading(path, pluginCode(path))));

export const pluginHashes = async (paths: string[]): Promise<string[]> =>
  (await codeAt(paths)).map(({ hash }) => hash);

export async function pluginsAt(given: string[]): Promise<Plugin[]> {
  const paths = pluginPaths(given);
  return (await codeAt(paths)).map(({ hash, hasComputedImport }, i) => ({
    path: paths[i],
    hash,
    nonce: hasComputedImport ? randomUUID() : undefined,
  }));
}

/** Throws if the files are no longer those of the call's start. */
export async function unchangedCode(plugins: Plugin[]): Promise<PluginCode[]> {
  const code = await codeAt(plugins.map(({ path }) => path));
  const changed = plugins.find(({ hash }, i) => hash !== code[i].hash);
  if (!changed) return code;
  throw new TapecastError(
    'bad-option',
    `\`plugins: ${changed.path}\` was changed during the run. Run it again.`,
  );
}

async function importCatalogue(plugins: Plugin[]): Promise<Catalogue> {
  const code = await unchangedCode(plugins);
  const importFresh = freshImporter(code);
  const definitions = await Promise.all(
    plugins.map(async ({ path }, i) => definitionsIn(path, await loading(path, importFresh(code[i])))),
  );
  // An edit may have come between the hash and the import.
  await unchangedCode(plugins);
  return catalogueWith([...new Set(definitions.flat())]);
}

/** This thread's latest load of each list of paths. */
const loads = new Map<string, { version: string; catalogue: Promise<Catalogue> }>();

/** What is built in, and what the plugins export. Each thread loads them for itself, and again once they change. */
export function loadCatalogue(plugins: Plugin[]): Promise<Catalogue> {
  const key = JSON.stringify(plugins.map(({ path }) => path));
  const version = JSON.stringify(plugins);
  const latest = loads.get(key);
  if (latest?.version === version) return latest.catalogue;
  const catalogue = importCatalogue(plugins);
  loads.set(key, { version, catalogue });
  catalogue.catch(() => loads.delete(key));
  return catalogue;
}

/** For a cluster's worker, which compares the hashes itself. */
export const catalogueOf = async (paths: string[]): Promise<Catalogue> =>
  loadCatalogue((await pluginsAt(paths)).map(({ path, hash }) => ({ path, hash })));
