import type { Body } from '@tapecast/engine';
import type { Graph, Node } from './graph.ts';

/** Adds a plugin's own model as one layer. Names must be unique in a file, so each member's get its prefix. */
export function addPluginBody(
  graph: Graph,
  { topology, tensors }: Extract<Body, { topology: unknown }>,
  flat: Float32Array,
  prefix: string,
): Node {
  // What a wrapper holds takes the wrapper's name before its own, so only the layers of a model are renamed.
  const names = new Set<unknown>();
  const json = JSON.stringify(topology.config, (key, value: unknown) => {
    if (key === 'layers')
      for (const { config } of value as { config: { name: string } }[]) names.add(config.name);
    return value;
  });
  // A layer is referred to as [name, call, tensor].
  const config = JSON.parse(json, (key, value: unknown) =>
    (key === 'name' || key === '0') && typeof value === 'string' && names.has(value) ? prefix + value : value,
  ) as object;
  let offset = 0;
  for (const { name, shape } of tensors) {
    const size = shape.reduce((product, length) => product * length, 1);
    graph.weights.push({ name: prefix + name, shape, values: flat.subarray(offset, (offset += size)) });
  }
  const [name] = graph.add(topology.class_name, config, [graph.input]);
  // A model's first call is the one that defines it.
  return [name, 1];
}
