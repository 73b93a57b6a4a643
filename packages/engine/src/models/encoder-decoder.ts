import * as z from 'zod';
import {
  DECODER_FORMULA,
  decoderOptions,
  layerSize,
  LSTM_FORMULA,
  RECURRENT_TUNING,
  stackedOptions,
} from './networks/layer-options.ts';
import { nativeNetwork } from './networks/native-network.ts';

/** An LSTM reads the window, and a second one takes a step for each row ahead. */
export const encoderDecoder = nativeNetwork({
  name: 'encoder-decoder',
  formula: `${LSTM_FORMULA}\n${DECODER_FORMULA}`,
  tuning: { ...RECURRENT_TUNING, units: '4..32' },
  options: z.strictObject({
    ...stackedOptions,
    ...decoderOptions,
    decoderUnits: layerSize.optional().describe("size of the decoder; by default the encoder's"),
  }),
  layers: ({ units, decoderUnits }, { horizons: steps }) => {
    const stack = [units].flat();
    return { cell: 'lstm', units: stack, decoder: { units: decoderUnits ?? stack[stack.length - 1], steps } };
  },
});
