import * as z from 'zod';
import { dropoutRate, timeConstant } from '../kernels/network-options.ts';
import { nativeArchitecture } from '../networks/native-architecture.ts';
import { networkModel } from '../networks/network-model.ts';
import { trainingOptions } from '../networks/options.ts';
import { withDefault } from '../options/values.ts';

const size = z.int().min(1).max(512);

function stackOf(most: number): z.ZodType<number | number[], number | number[]> {
  const one = z.int().min(1).max(most);
  return z.union([one, z.array(one).min(1).max(8)], `a whole number from 1 to ${most}, or a list of up to 8`);
}

const shared = {
  ...trainingOptions,
  dropout: dropoutRate.default(0).describe("share of each layer's inputs dropped in training"),
  skip: z.boolean().default(true).describe('whether the head also sees the last row'),
};
const recurrent = {
  ...shared,
  recurrentDropout: dropoutRate.default(0).describe('share of the fed-back units dropped in training'),
};
/** A step for each row ahead makes a fit cost about ten times as much. */
const decoding = { seeds: withDefault(trainingOptions.seeds, 1) };
const stacked = {
  units: stackOf(512).default(16).describe('size of the hidden state; a list stacks layers'),
  ...recurrent,
};

/** Elman (1990). */
export const rnn = networkModel(
  z.strictObject(stacked),
  nativeArchitecture(({ units }) => ({ cell: 'rnn', units: [units].flat() })),
);

/** Mozer (1992): each unit moves 1 / τ of the way to what Elman's would be. */
export const leaky = networkModel(
  z.strictObject({
    ...stacked,
    timeConstants: z
      .union([timeConstant, z.tuple([timeConstant, timeConstant])], 'a number of at least 1, or two of them')
      .default([2, 30])
      .describe('in rows: one for all units, or the shortest and the longest'),
    learnTimeConstants: z.boolean().default(false).describe('whether training moves them'),
  }),
  nativeArchitecture(({ units, timeConstants: given, learnTimeConstants }) => ({
    cell: 'leaky',
    units: [units].flat(),
    timeConstants: typeof given === 'number' ? [given, given] : given,
    learnTimeConstants,
  })),
);

/** Cho and others (2014). */
export const gru = networkModel(
  z.strictObject({
    ...stacked,
    reset: z
      .enum(['after', 'before'])
      .default('after')
      .describe('the reset gate acts after or before the recurrent product'),
  }),
  nativeArchitecture(({ units, reset }) => ({ cell: 'gru', units: [units].flat(), reset })),
);

/** Hochreiter and Schmidhuber (1997), with Gers' forget gate and peepholes. */
export const lstm = networkModel(
  z.strictObject({
    ...stacked,
    peepholes: z.boolean().default(false).describe('whether the gates see the memory'),
  }),
  nativeArchitecture(({ units, peepholes }) => ({ cell: 'lstm', units: [units].flat(), peepholes })),
);

/** An LSTM reads the window, and a second one takes a step for each row ahead. */
export const encoderDecoder = networkModel(
  z.strictObject({
    ...stacked,
    ...decoding,
    decoderUnits: size.optional().describe("size of the decoder; by default the encoder's"),
  }),
  nativeArchitecture(({ units, decoderUnits }, { horizons: steps }) => {
    const stack = [units].flat();
    return { cell: 'lstm', units: stack, decoder: { units: decoderUnits ?? stack[stack.length - 1], steps } };
  }),
);

/** Shi and others (2015), over consecutive sub-windows, as the encoder of an LSTM decoder. */
export const convlstm = networkModel(
  z.strictObject({
    filters: size.default(64).describe('size of the convolutional state at each position'),
    subWindow: z
      .int()
      .min(1)
      .max(252)
      .optional()
      .describe('rows in each step; by default a divisor of the lookback near its root'),
    kernel: z.int().min(1).max(15).default(3).describe('rows that a convolution spans'),
    decoderUnits: size.default(20).describe('size of the decoder'),
    ...recurrent,
    ...decoding,
  }),
  nativeArchitecture(
    (
      { filters, lookback, kernel, subWindow = subWindowOf(lookback, kernel), decoderUnits },
      { horizons: steps },
    ) => ({
      cell: 'convlstm',
      units: [filters],
      frame: subWindow,
      kernel,
      decoder: { units: decoderUnits, steps },
    }),
  ),
  ({ lookback, kernel, subWindow = lookback }) => {
    if (lookback % subWindow !== 0) return ['subWindow', `a divisor of the lookback, ${lookback}`];
    return kernel > subWindow ? ['kernel', `at most the sub-window, ${subWindow}`] : undefined;
  },
);

/** 7 for a month's rows, and 18 for a year's. */
function subWindowOf(lookback: number, kernel: number): number {
  let rows = Math.max(Math.ceil(Math.sqrt(lookback)), kernel);
  while (lookback % rows !== 0) rows++;
  return rows;
}

/** A feed-forward network on the N lagged inputs, with Hecht-Nielsen's 2N + 1 hidden units. */
export const mlp = networkModel(
  z.strictObject({
    units: stackOf(4096)
      .optional()
      .describe('hidden units; a list stacks layers; by default 2N + 1 for N lagged inputs'),
    ...shared,
    lookback: withDefault(trainingOptions.lookback, 5),
  }),
  nativeArchitecture(({ units, lookback }, { inputs }) => ({
    cell: 'mlp',
    units: [units ?? 2 * lookback * inputs + 1].flat(),
    frame: lookback,
  })),
);
