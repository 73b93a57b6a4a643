import * as z from 'zod';
import { builtIn, partNames } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import { resolveModel, type ModelSpec } from '../options/models.ts';
import { parseOptions } from '../options/parse.ts';
import type { arima as arimaModel, seasonalNaive as seasonalNaiveModel } from './arima.ts';
import type { ets as etsModel } from './ets.ts';
import type { garch as garchModel } from './garch.ts';
import type { har as harModel } from './har.ts';
import type { linearRisk as linearRiskModel } from './linear-risk/linear-risk.ts';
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
import type { theta as thetaModel } from './theta.ts';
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

/** The default model. It blends those that suit the data, weighted by how they did on rows that they had not seen. */
export const auto = specOf<object>('auto');
/** The coming variance as a linear function of recent bars, volume and due earnings reports. */
export const linearRisk = specOf<OptionsOf<typeof linearRiskModel>>('linear-risk');
/** A small LSTM that forecasts the centre, range and variance at every horizon. */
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
/** ARIMA, seasonal and with regressors where the data call for it. Its order is searched for unless it is given. */
export const arima = specOf<OptionsOf<typeof arimaModel>>('arima');
/** Exponential smoothing, from simple to damped and Winters' multiplicative. Its form is chosen unless it is given. */
export const ets = specOf<OptionsOf<typeof etsModel>>('ets');
/** Simple smoothing with half the series' slope as its drift. */
export const theta = specOf<OptionsOf<typeof thetaModel>>('theta');
/** The value of a season ago. */
export const seasonalNaive = specOf<OptionsOf<typeof seasonalNaiveModel>>('seasonal-naive');
/** GARCH(1,1), by default GJR with Student errors. */
export const garch = specOf<OptionsOf<typeof garchModel>>('garch');
/** The coming variance from that of the last day, week, month and quarter. */
export const har = specOf<OptionsOf<typeof harModel>>('har');

const hybridOptions = z.strictObject({
  combine: z.enum(['add', 'multiply']).default('add'),
  name: z.string().optional(),
});

/** The second model learns what the first leaves, and its forecast is added to the first one's or multiplies it. */
export function hybrid(
  first: string | ModelSpec,
  second: string | ModelSpec,
  options: z.input<typeof hybridOptions> = {},
): ModelSpec {
  const { combine, name } = parseOptions(hybridOptions, options);
  const [a, b] = [first, second].map((part) => {
    const { model, ...given }: ModelSpec = typeof part === 'string' ? { model: part } : part;
    delete given.name;
    return { model, given };
  });
  if (partNames(b.model).length > 1)
    throw new TapecastError('bad-option', 'Only the first of the two models can itself be a hybrid.');
  const model = `${a.model}${combine === 'add' ? '+' : '*'}${b.model}`;
  return { model, name: name ?? model, first: a.given, second: b.given };
}
