import { cannotExport, damagedModel, type Exportable } from '@tapecast/engine';
import { Graph } from './graph.ts';
import { addNativeBody, inexpressibleIn } from './native-body.ts';
import { addPluginBody } from './plugin-body.ts';
import { addReadout } from './readout.ts';

const asLists = (_: string, value: unknown): unknown =>
  value instanceof Float64Array || value instanceof Float32Array ? [...value] : value;

/** The files of a model that `tf.loadLayersModel` reads, and its description. Writing them needs no TensorFlow. */
export function exportFiles({
  name,
  members,
  description,
  example,
}: Exportable): Record<string, string | Uint8Array> {
  const [{ lookback, inputs, horizons, readout }] = members;
  const graph = new Graph([lookback, inputs]);
  const values = members.map((member, index) => {
    const { body, weights } = member;
    if ('topology' in body)
      return addReadout(graph, addPluginBody(graph, body, weights, `member${index}_`), member);
    const problem = inexpressibleIn(body.shape, name);
    if (problem) throw cannotExport(name, problem);
    return addReadout(graph, addNativeBody(graph, body.shape, weights, lookback), member);
  });
  const output = graph.reshape(graph.join(values), [members.length, horizons.length, readout.names.length]);
  const isSound = ({ shape, values }: (typeof graph.weights)[number]): boolean =>
    values.length === shape.reduce((size, side) => size * side, 1) && values.every(Number.isFinite);
  if (!graph.weights.every(isSound)) throw damagedModel('its weights do not fit the network');
  const weights = graph.weights.map(({ name, shape }) => ({ name, shape, dtype: 'float32' }));
  return {
    'model.json': JSON.stringify({
      format: 'layers-model',
      generatedBy: 'tapecast',
      modelTopology: graph.topology(output),
      weightsManifest: [{ paths: ['weights.bin'], weights }],
    }),
    'weights.bin': Buffer.concat(
      graph.weights.map(({ values }) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength)),
    ),
    'description.json': `${JSON.stringify({ ...description, example }, asLists, 2)}\n`,
  };
}
