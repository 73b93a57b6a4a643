import { builtIn } from '../catalogue.ts';
import { resolveModel, type ModelSpec } from '../options/models.ts';
import type { Takes } from './model.ts';
import type {
  convlstm as convlstmModel,
  encoderDecoder as encoderDecoderModel,
  gru as gruModel,
  leaky as leakyModel,
  lstm as lstmModel,
  mlp as mlpModel,
  rnn as rnnModel,
} from './networks.ts';
import type { ridge as ridgeModel } from './ridge.ts';
import type { trees as treesModel } from './trees.ts';

type OptionsOf<Of extends Takes<unknown>> = NonNullable<Of['given']>;

export type LstmOptions = OptionsOf<typeof lstmModel>;

/** Makes a model's spec for `models`, and checks it at once. */
const specOf =
  <Options>(model: string) =>
  (options?: Options & { name?: string }): ModelSpec => {
    const spec = { ...options, model };
    resolveModel(spec, builtIn);
    return spec;
  };

/** The default model: a small LSTM that forecasts the centre, range and variance at every horizon. */
export const lstm = specOf<LstmOptions>('lstm');
/** Gated recurrent units. */
export const gru = specOf<OptionsOf<typeof gruModel>>('gru');
/** Elman's plain recurrent network. */
export const rnn = specOf<OptionsOf<typeof rnnModel>>('rnn');
/** A recurrent network whose units each have a time constant, fixed or learned. */
export const leaky = specOf<OptionsOf<typeof leakyModel>>('leaky');
/** An LSTM that reads the window, and one that is unrolled over the horizon. */
export const encoderDecoder = specOf<OptionsOf<typeof encoderDecoderModel>>('encoder-decoder');
/** A convolutional LSTM over sub-windows, and an LSTM that is unrolled over the horizon. */
export const convlstm = specOf<OptionsOf<typeof convlstmModel>>('convlstm');
/** A feed-forward network on lagged inputs. */
export const mlp = specOf<OptionsOf<typeof mlpModel>>('mlp');
/** A linear regression on the last row's features, with a penalty on its weights. */
export const ridge = specOf<OptionsOf<typeof ridgeModel>>('ridge');
/** Gradient-boosted trees on the last row's features. */
export const trees = specOf<OptionsOf<typeof treesModel>>('trees');
