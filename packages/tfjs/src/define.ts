import {
  assertDefinition,
  namingErrors,
  networkModel,
  PLUGIN_METHOD,
  schemaOf,
  trainingOptions,
  withDefault,
  type Architecture,
  type Definition,
  type NetworkSizes,
  type Setting,
  type TrainingOptions,
} from '@tapecast/engine';
import type { LayersModel } from '@tensorflow/tfjs';
import type * as z from 'zod';
import { tfjsLearner } from './learner.ts';
import { loadTfjs, type TensorFlow } from './load.ts';

export interface TfjsModel<Own extends Record<string, Setting>> {
  /** What `models` calls it. */
  name: string;
  /** Its own options with their defaults, and other defaults for the training options. */
  options?: Own;
  /** Makes a new model from windows of [lookback, inputs] to `outputs` values with no activation. It need not compile it. */
  build(given: {
    tf: TensorFlow;
    lookback: number;
    inputs: number;
    outputs: number;
    options: Own;
  }): LayersModel;
}

/** Frees every tensor and variable that `build` made and the model does not hold, also if it fails. */
function builtTidily(tf: TensorFlow, build: () => LayersModel): LayersModel {
  const variables = tf.engine().registeredVariables;
  const earlier = new Set(Object.values(variables));
  let model: LayersModel | undefined;
  try {
    tf.tidy(() => void (model = build()));
    return model as LayersModel;
  } finally {
    const held = new Set(model?.weights.map((weight) => weight.read()));
    tf.dispose(Object.values(variables).filter((variable) => !earlier.has(variable) && !held.has(variable)));
  }
}

/**
 * Makes a `tf.LayersModel` a model like any other: the same features, folds, training loop and verdicts.
 * Export the result from a module, and name that module in `plugins`.
 *
 * @example
 * export default defineTfjsModel({
 *   name: 'linear',
 *   build: ({ tf, lookback, inputs, outputs }) =>
 *     tf.sequential({ layers: [tf.layers.flatten({ inputShape: [lookback, inputs] }), tf.layers.dense({ units: outputs })] }),
 * });
 */
export function defineTfjsModel<Own extends Record<string, Setting>>(definition: TfjsModel<Own>): Definition {
  assertDefinition(definition, 'defineTfjsModel', ['build']);
  const { name } = definition;

  const build = (
    tf: TensorFlow,
    { inputs, horizons, width }: NetworkSizes,
    options: TrainingOptions,
  ): LayersModel =>
    builtTidily(tf, () => {
      const [{ lookback }, outputs] = [options, horizons.length * width];
      const model = definition.build({ tf, lookback, inputs, outputs, options: options as unknown as Own });
      const shapesOf = ({ inputs, outputs }: LayersModel): string =>
        [inputs, outputs]
          .map((ends) => ends.map(({ shape }) => `[${shape.slice(1).join(', ')}]`).join(' and '))
          .join(' to ');
      const [wanted, found] = [
        `[${lookback}, ${inputs}] to [${outputs}]`,
        model instanceof tf.LayersModel ? shapesOf(model) : 'something else',
      ];
      if (found !== wanted)
        throw new Error(`build must return a tf.LayersModel from ${wanted}, but gave ${found}.`);
      return model;
    });

  const architecture: Architecture<TrainingOptions> = {
    create: namingErrors(name, (sizes, options, start) => {
      const tf = loadTfjs();
      const learner = tfjsLearner(tf, () => build(tf, sizes, options), sizes.inputs, options, start);
      return {
        ...learner,
        predict: namingErrors(name, learner.predict),
        learn: namingErrors(name, learner.learn),
      };
    }),
    body: namingErrors(name, (sizes, options) => {
      const model = build(loadTfjs(), sizes, options);
      const topology = model.toJSON(null, false) as { class_name: string; config: object };
      const tensors = model.weights.map(({ originalName, shape }) => ({
        name: originalName,
        shape: shape as number[],
      }));
      model.dispose();
      return { topology, tensors };
    }),
  };
  // Each fit takes many times as long as on our own kernels.
  const options = schemaOf(name, definition.options, {
    ...trainingOptions,
    seeds: withDefault(trainingOptions.seeds, 1),
  });
  const model = networkModel({
    name,
    formula: '',
    options: options as z.ZodObject & z.ZodType<TrainingOptions>,
    architecture,
  });
  return { defines: 'models', name, value: { ...model, ...PLUGIN_METHOD } };
}
