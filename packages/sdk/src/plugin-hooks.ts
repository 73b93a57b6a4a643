import type { ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';

// Node keeps a module for good under its URL, so each load of a plugin has a query of its own.

export const LOAD_PARAMETER = 'tapecast-load';

const OWN_FOLDER = fileURLToPath(new URL('.', import.meta.url));

export const isOwnModule = (path: string): boolean => path.startsWith(OWN_FOLDER);

export const isPath = (specifier: string): boolean => /^(\.{0,2}\/|file:|#)/.test(specifier);

/** Hands that query on to the local modules that a plugin imports, and leaves every other import as it is. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  const load = context.parentURL && new URL(context.parentURL).searchParams.get(LOAD_PARAMETER);
  if (!load || !resolved.url.startsWith('file:') || isOwnModule(fileURLToPath(resolved.url))) return resolved;
  if (!isPath(specifier) && resolved.url.includes('node_modules')) return resolved;
  const url = new URL(resolved.url);
  url.searchParams.set(LOAD_PARAMETER, load);
  return { ...resolved, url: url.href };
};
