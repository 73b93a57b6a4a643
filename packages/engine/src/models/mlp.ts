import * as z from 'zod';
import { withDefault } from '../numeric/options/values.ts';
import { denseOptions, stackOf } from './networks/layer-options.ts';
import { nativeNetwork } from './networks/native-network.ts';
import { trainingOptions } from './networks/options.ts';

/** A feed-forward network on the N lagged inputs, with Hecht-Nielsen's 2N + 1 hidden units. */
export const mlp = nativeNetwork({
  name: 'mlp',
  formula: 'h = tanh(W x + b), where x is all the values of the window',
  tuning: { units: '8..256', lookback: '1..21' },
  options: z.strictObject({
    units: stackOf(4096)
      .optional()
      .describe('hidden units; a list stacks layers; by default 2N + 1 for N lagged inputs'),
    ...denseOptions,
    lookback: withDefault(trainingOptions.lookback, 5),
  }),
  layers: ({ units, lookback }, { inputs }) => ({
    cell: 'mlp',
    units: [units ?? 2 * lookback * inputs + 1].flat(),
    frame: lookback,
  }),
});
