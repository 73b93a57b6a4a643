import type * as z from 'zod';
import { builtIn } from '../catalogue.ts';
import { resolveModel, type ModelSpec } from '../options/models.ts';
import type * as networks from './networks.ts';
import type { ridge as ridgeModel } from './ridge.ts';
import type { trees as treesModel } from './trees.ts';

type Models = typeof networks & { ridge: typeof ridgeModel; trees: typeof treesModel };
type OptionsOf<Name extends keyof Models> = Models[Name] extends { options: z.ZodType<unknown, infer Given> }
  ? Given
  : never;

export type LstmOptions = OptionsOf<'lstm'>;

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
export const gru = specOf<OptionsOf<'gru'>>('gru');
/** Elman's plain recurrent network. */
export const rnn = specOf<OptionsOf<'rnn'>>('rnn');
/** A recurrent network whose units each have a time constant, fixed or learned. */
export const leaky = specOf<OptionsOf<'leaky'>>('leaky');
/** An LSTM that reads the window, and one that is unrolled over the horizon. */
export const encoderDecoder = specOf<OptionsOf<'encoderDecoder'>>('encoder-decoder');
/** A convolutional LSTM over sub-windows, and an LSTM that is unrolled over the horizon. */
export const convlstm = specOf<OptionsOf<'convlstm'>>('convlstm');
/** A feed-forward network on lagged inputs. */
export const mlp = specOf<OptionsOf<'mlp'>>('mlp');
/** A linear regression on the last row's features, with a penalty on its weights. */
export const ridge = specOf<OptionsOf<'ridge'>>('ridge');
/** Gradient-boosted trees on the last row's features. */
export const trees = specOf<OptionsOf<'trees'>>('trees');
