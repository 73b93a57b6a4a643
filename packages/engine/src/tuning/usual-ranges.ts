import * as z from 'zod';
import type { Model } from '../models/model.ts';
import type { Range } from './settings.ts';

type Ranges = Record<string, Range>;

const OF_TRAINING: Ranges = { rate: '0.0003..0.01', weightDecay: '0.001..1', dropout: [0, 0.1, 0.2, 0.3] };
const OF_RECURRENT: Ranges = { units: '4..64', lookback: '5..63', ...OF_TRAINING };
const REGRESSORS: Ranges = { regressors: true };

/** What is searched unless the user says otherwise. */
const OF_MODELS: Partial<Record<string, Ranges>> = {
  lstm: OF_RECURRENT,
  gru: OF_RECURRENT,
  rnn: OF_RECURRENT,
  leaky: OF_RECURRENT,
  'encoder-decoder': { ...OF_RECURRENT, units: '4..32' },
  convlstm: { filters: '4..64', decoderUnits: '4..32', ...OF_TRAINING },
  mlp: { units: '8..256', lookback: '1..21', ...OF_TRAINING },
  ridge: { alpha: '1.0..1e7' },
  trees: { rate: '0.01..0.3', depth: '1..6', minChildWeight: '5..200', lambda: '0.1..100' },
  arima: { criterion: true, log: true, ...REGRESSORS },
  ets: { error: true, trend: true },
  garch: { kind: true, errors: true, ar: [0, 1] },
  har: {
    windows: [
      [1, 5, 21],
      [1, 5, 21, 63],
      [1, 5, 21, 63, 252],
      [5, 21, 63],
      [1, 10, 63],
    ],
  },
};

/** Every value of an option that has few, or a quarter to four times a number's default. */
export function rangeOfSchema(option: z.ZodType): Range | undefined {
  const fallback: unknown = option.safeParse(undefined).data;
  let inner = option;
  while (inner instanceof z.ZodDefault || inner instanceof z.ZodOptional || inner instanceof z.ZodPrefault)
    inner = inner.unwrap() as z.ZodType;
  if (inner instanceof z.ZodEnum) return inner.options;
  if (inner instanceof z.ZodBoolean) return [false, true];
  if (typeof fallback !== 'number') return undefined;
  if (fallback === 0) return '0..1';
  const ends = [fallback / 4, fallback * 4].sort((a, b) => a - b);
  const [low, high] = (Number.isInteger(fallback) && fallback > 1 ? ends.map(Math.ceil) : ends).map((end) =>
    option.safeParse(end).success ? end : fallback,
  );
  return `${low}..${high}`;
}

/** A plugin's model has each option searched that has a range of its own. */
export function usualRanges(name: string, model: Model, isBuiltIn: boolean): Ranges {
  if (isBuiltIn) return OF_MODELS[name] ?? {};
  const options = Object.entries<z.ZodType>(model.options.shape);
  const keys = options.filter(([, option]) => rangeOfSchema(option)).map(([key]) => key);
  return 'pool' in model ? OF_TRAINING : Object.fromEntries(keys.map((key) => [key, true]));
}

/** The sets that a model has anyway, alone and with each of these. */
export const usualFeatureChoices = (given: string[]): string[][] => [
  given,
  ['none'],
  ...['technical', 'fourier', 'calendar'].filter((set) => !given.includes(set)).map((set) => [...given, set]),
];
