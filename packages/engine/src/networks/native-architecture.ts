import type { NetworkOptions } from '../kernels/network-options.ts';
import { network } from '../kernels/network.ts';
import type { Architecture, Layout } from './learner.ts';
import type { TrainingOptions } from './options.ts';

type Layers = Pick<NetworkOptions, 'cell' | 'units'> & Partial<NetworkOptions>;
type Shared = TrainingOptions & Pick<NetworkOptions, 'skip' | 'dropout' | 'recurrentDropout'>;

/** An architecture on our own kernels. With a decoder, one head serves every horizon's step. */
export function nativeArchitecture<Options extends Shared>(
  layersOf: (options: Options, layout: Layout) => Layers,
): Architecture<Options> {
  const shapeOf = (layout: Layout, options: Options): NetworkOptions => {
    const { inputs, horizons, width } = layout;
    const layers = layersOf(options, layout);
    return {
      ...layers,
      inputs,
      outputs: layers.decoder ? width : horizons.length * width,
      skip: options.skip,
    };
  };
  return {
    create(layout, options, start) {
      // The bee colony takes no step along a gradient, so any method serves it.
      const method = options.optimiser === 'bee-colony' ? 'sgd' : options.optimiser;
      const { momentum: beta1, weightDecay, clip, dropout, recurrentDropout } = options;
      const optimiser = { method, beta1, weightDecay, clip, rate: options.rate };
      const net = network({
        ...shapeOf(layout, options),
        ...start,
        head: 'zero',
        dropout,
        recurrentDropout,
        optimiser,
      });
      return {
        ...net,
        learn(x, windows, rate, gradientsOf) {
          net.backward(gradientsOf(net.forward(x, windows)));
          net.update(rate);
        },
      };
    },
    body: (layout, options) => ({ shape: shapeOf(layout, options) }),
  };
}
