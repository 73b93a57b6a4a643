import { flags, settingsSchema, type Flag } from '@tapecast/engine';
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
  signal: z.instanceof(AbortSignal, { error: 'an AbortSignal' }).optional(),
  onProgress: z
    .custom<(progress: Progress) => void>((value) => typeof value === 'function', 'a function')
    .optional(),
});

export type Options = z.input<typeof optionsSchema>;

export interface OptionFlag extends Flag {
  key: string;
  accepts(value: unknown): boolean;
}

/** The options of `forecast` and `backtest` that have a command-line flag. */
export function describeOptions(): OptionFlag[] {
  return Object.entries<z.ZodType>(optionsSchema.shape).flatMap(([key, schema]) => {
    const flag = flags.get(schema);
    return flag ? [{ key, ...flag, accepts: (value) => schema.safeParse(value).success }] : [];
  });
}

/** Names an option so that users of the CLI and of the SDK both know it. */
export function optionName(key: string): string {
  const flag = describeOptions()
    .find((option) => option.key === key)
    ?.flag.split(' ')[0];
  if (flag === undefined) return key;
  return flag === `--${key}` ? flag : `${flag} (${key})`;
}
