import { flags, settingsSchema, type Flag } from '@tapecast/engine';
import { readSchema } from '@tapecast/io';
import * as z from 'zod';

export interface Progress {
  /** Fits finished, and fits in all. */
  done: number;
  total: number;
  /** The share of the work that is done, from 0 to 1. Later folds count for more. */
  share: number;
}

/** The settings, and the options that change how a run goes but never its result. */
export const optionsSchema = settingsSchema.extend({
  threads: z.int().min(1).optional().register(flags, {
    flag: '--threads <count>',
    help: 'the most cores to use (default: all)',
  }),
  out: z.string().min(1).optional().register(flags, {
    flag: '--out <folder>',
    help: 'write predictions.csv, forecast.csv and run.json there',
  }),
  format: z.enum(['csv', 'parquet']).default('csv').register(flags, {
    flag: '--format <format>',
    help: 'csv or parquet, for the tables of --out (default: csv)',
  }),
  signal: readSchema.shape.signal,
  onProgress: z
    .custom<(progress: Progress) => void>((value) => typeof value === 'function', 'a function')
    .optional(),
});

export type Options = z.input<typeof optionsSchema>;

export interface OptionFlag extends Flag {
  key: string;
  /** Whether `read` takes it, or `forecast` and `backtest` do. */
  of: 'read' | 'run';
  accepts(value: unknown): boolean;
}

/** The options that have a command-line flag. */
export function describeOptions(): OptionFlag[] {
  const describe = (of: OptionFlag['of'], { shape }: z.ZodObject): OptionFlag[] =>
    Object.entries<z.ZodType>(shape).flatMap(([key, schema]) => {
      const flag = flags.get(schema);
      return flag ? [{ key, of, ...flag, accepts: (value) => schema.safeParse(value).success }] : [];
    });
  return [...describe('run', optionsSchema), ...describe('read', readSchema)];
}
