import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Feature } from '../core/feature.ts';
import type { Step } from '../core/step.ts';

/** Both forms take a run of finite values. */
export interface Denoiser<Options> {
  about: string;
  options: z.ZodObject & z.ZodType<Options>;
  causal: (values: Float64Array, options: Options) => Float64Array;
  /** As it was published, where that looks ahead. */
  published?: (values: Float64Array, options: Options) => Float64Array;
}

/** Changes each run of finite values on its own. */
export function byRuns(values: Float64Array, change: (run: Float64Array) => Float64Array): Float64Array {
  const changed = new Float64Array(values.length).fill(NaN);
  for (let start = 0, end = 0; start < values.length; start = ++end) {
    while (Number.isFinite(values[end])) end++;
    if (end > start) changed.set(change(values.subarray(start, end)), start);
  }
  return changed;
}

/** The smooth series, and the noise that was taken out of it. */
export function asFeature<Options>(
  name: string,
  { about, options, causal, published = causal }: Denoiser<Options>,
): Feature<Options> {
  const by =
    (form: typeof causal): Feature<Options>['compute'] =>
    ({ values }, context) => {
      const smooth = byRuns(values, (run) => form(run, context.options));
      return { [name]: smooth, [`${name}Noise`]: values.map((value, row) => value - smooth[row]) };
    };
  return {
    of: 'every',
    about: `${name} is ${about} ${name}Noise is the value less that.`,
    options,
    compute: by(causal),
    hindsight: by(published),
  };
}

/** Puts the smooth series in the place of each one. */
export function asStep<Options>(denoiser: Denoiser<Options>): Step<Options, Options> {
  const { options, causal, published = causal } = denoiser;
  const by = (form: typeof causal): Step<Options, Options> => ({
    on: 'series',
    options,
    // Without defaults, so that a missing field is an error.
    state: z.custom<Options>((state) => isDeepStrictEqual(options.safeParse(state).data, state)),
    fit: (_table, _rows, settings) => settings,
    apply: (table, settings) =>
      table.map((column) => ({ ...column, values: byRuns(column.values, (run) => form(run, settings)) })),
  });
  return { ...by(causal), hindsight: by(published) };
}
