import * as z from 'zod';
import { DECODER_FORMULA, decoderOptions, layerSize, recurrentOptions } from './networks/layer-options.ts';
import { nativeNetwork } from './networks/native-network.ts';

/** 7 for a month's rows, and 18 for a year's. */
function subWindowOf(lookback: number, kernel: number): number {
  let rows = Math.max(Math.ceil(Math.sqrt(lookback)), kernel);
  while (lookback % rows !== 0) rows++;
  return rows;
}

/** Shi and others (2015), over consecutive sub-windows, as the encoder of an LSTM decoder. */
export const convlstm = nativeNetwork({
  name: 'convlstm',
  formula: `an LSTM whose products are convolutions reads the window, a sub-window at a time\n${DECODER_FORMULA}`,
  tuning: { filters: '4..64', decoderUnits: '4..32' },
  options: z.strictObject({
    filters: layerSize.default(64).describe('size of the convolutional state at each position'),
    subWindow: z
      .int()
      .min(1)
      .max(252)
      .optional()
      .describe('rows in each step; by default a divisor of the lookback near its root'),
    kernel: z.int().min(1).max(15).default(3).describe('rows that a convolution spans'),
    decoderUnits: layerSize.default(20).describe('size of the decoder'),
    ...recurrentOptions,
    ...decoderOptions,
  }),
  layers: (
    { filters, lookback, kernel, subWindow = subWindowOf(lookback, kernel), decoderUnits },
    { horizons: steps },
  ) => ({
    cell: 'convlstm',
    units: [filters],
    frame: subWindow,
    kernel,
    decoder: { units: decoderUnits, steps },
  }),
  check({ lookback, kernel, subWindow = lookback }) {
    if (lookback % subWindow !== 0) return ['subWindow', `a divisor of the lookback, ${lookback}`];
    return kernel > subWindow ? ['kernel', `at most the sub-window, ${subWindow}`] : undefined;
  },
});
