import * as z from 'zod';

/** How an option is spelled on the command line. A `list` is split at commas, `pairs` are NAME=value, and `ranges` NAME=values. */
export interface Flag {
  flag: string;
  help: string;
  form?: 'list' | 'pairs' | 'ranges';
}

export const flags = z.registry<Flag>();
