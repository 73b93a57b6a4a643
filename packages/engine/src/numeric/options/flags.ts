import * as z from 'zod';

/** How an option is spelled on the command line. A `list` is split at commas, `pairs` are NAME=value, and `ranges` NAME=values. */
export interface Flag {
  flag: string;
  help: string;
  form?: 'list' | 'pairs' | 'ranges';
}

export const flags = z.registry<Flag>();

/** Names an option so that users of the CLI and of the SDK both know it. */
export function optionName({ shape }: z.ZodObject, key: string): string {
  const flag = Object.hasOwn(shape, key) ? flags.get(shape[key] as z.ZodType)?.flag.split(' ')[0] : undefined;
  if (flag === undefined) return key;
  return flag === `--${key}` ? flag : `${flag} (${key})`;
}
