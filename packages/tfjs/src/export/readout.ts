import { EXP_KNEE, type Exportable } from '@tapecast/engine';
import type { Graph, Node } from './graph.ts';

const AT_KNEE = Math.exp(EXP_KNEE);

/** Adds the layers that turn a member's outputs into [horizon][value], by stretch(x) = e^knee · (1 + elu(x − knee)). */
export function addReadout(graph: Graph, outputs: Node, member: Exportable['members'][number]): Node {
  const { readout, horizons, width, lookback, inputs, body } = member;
  // A decoder's outputs are there for every step, not only for the horizons.
  const places =
    'shape' in body && body.shape.decoder ? horizons.map((step) => step - 1) : [...horizons.keys()];
  const outputCount = (places[places.length - 1] + 1) * width;
  const formulas = readout.formulas.flatMap((values, horizon) =>
    values.map((formula) => ({ ...formula, first: places[horizon] * width })),
  );
  const stretches = formulas.flatMap(({ stretches = [], first }, value) =>
    stretches.map((one) => ({ ...one, index: first + one.index, value })),
  );
  const readsWindow = formulas.some(({ window = [] }) => window.length > 0);

  const sources = [outputs];
  if (stretches.length > 0) {
    const rates = new Float32Array(outputCount * stretches.length);
    stretches.forEach(({ index, rate }, i) => (rates[index * stretches.length + i] = rate));
    sources.push(graph.dense(outputs, rates, new Float32Array(stretches.length).fill(-EXP_KNEE), 'elu'));
  }
  if (readsWindow) sources.push(graph.add('Flatten', {}, [graph.input]));

  const windowStart = outputCount + stretches.length;
  const kernel = new Float32Array((windowStart + (readsWindow ? lookback * inputs : 0)) * formulas.length);
  const bias = Float32Array.from(formulas, ({ constant }) => constant);
  const connect = (source: number, value: number, weight: number): number =>
    (kernel[source * formulas.length + value] += weight);
  formulas.forEach(({ outputs: terms, window = [], first }, value) => {
    for (const { index, weight } of terms) connect(first + index, value, weight);
    for (const { column, lag, weight } of window)
      connect(windowStart + (lookback - 1 - lag) * inputs + column, value, weight);
  });
  stretches.forEach(({ value, weight }, i) => {
    connect(outputCount + i, value, weight * AT_KNEE);
    bias[value] += weight * AT_KNEE;
  });
  return graph.dense(graph.join(sources), kernel, bias, readout.sigmoid ? 'sigmoid' : 'linear');
}
