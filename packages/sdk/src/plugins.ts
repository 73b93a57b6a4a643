import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { catalogueWith, messageOf, TapecastError, type Catalogue, type Definition } from '@tapecast/engine';
import { missingTfjs } from '@tapecast/tfjs';

const isDefinition = (value: unknown): value is Definition =>
  typeof value === 'object' && value !== null && 'defines' in value && 'name' in value;

async function definitionsIn(path: string): Promise<Definition[]> {
  let exported: object;
  try {
    exported = (await import(pathToFileURL(path).href)) as object;
  } catch (cause) {
    if (messageOf(cause).includes("'@tensorflow/tfjs-node'")) throw missingTfjs(cause);
    throw new TapecastError('bad-option', `\`plugins: ${path}\` did not load: ${messageOf(cause)}`, {
      cause,
    });
  }
  const definitions = Object.values(exported).flat().filter(isDefinition);
  if (definitions.length > 0) return definitions;
  throw new TapecastError(
    'bad-option',
    `\`plugins: ${path}\` defines nothing. Export what defineFeature, defineStep, defineModel or defineTfjsModel returns.`,
  );
}

/** Absolute paths, which stay valid if the working directory changes. */
export const pluginPaths = (plugins: string[]): string[] => plugins.map((path) => resolve(path));

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`](\.\.?\/[^'"`]+)['"`]/g;

/** A hash of each plugin's code and of the files that it imports by a relative path. Its location is not hashed. */
export const pluginHashes = (paths: string[]): Promise<string[]> =>
  Promise.all(
    paths.map(async (path) => {
      const hash = createHash('sha256');
      const files = new Set([path]);
      for (const file of files) {
        const code = await readFile(file, 'utf8');
        hash.update(code);
        for (const [, specifier] of code.matchAll(RELATIVE_IMPORT)) {
          try {
            files.add(createRequire(file).resolve(specifier));
          } catch {
            // It stands in a comment, or in a branch that is never taken.
          }
        }
      }
      return hash.digest('hex');
    }),
  );

/** What is built in, and what the plugins export. Each thread loads them for itself. */
export async function catalogueOf(paths: string[]): Promise<Catalogue> {
  const definitions = await Promise.all(paths.map(definitionsIn));
  return catalogueWith([...new Set(definitions.flat())]);
}
