import type { NetworkOptions } from 'tapecast';
import type { Row } from '../comparison.ts';
import { againstPeer, type PeerBenchmark } from '../against-peer.ts';
import { networkWork, onThreads, THREADS } from '../network-work.ts';

const [BATCH, STEPS] = [72, 21];
const everyStep = Array.from({ length: STEPS }, (_, step) => step + 1);
const peerTasks = { torch: 'training_step', keras: 'keras_step', tfjs: 'tfjs_step' };

/** Each with the ratio that it aims for against each of its peers. */
const NETWORKS: [string, Partial<NetworkOptions>, Partial<Record<keyof typeof peerTasks, number>>][] = [
  ['GRU', { cell: 'gru' }, { torch: 4 }],
  ['RNN', { cell: 'rnn' }, { torch: 3 }],
  ['encoder-decoder', { units: [200], decoder: { units: 200, steps: everyStep } }, { keras: 2, torch: 1 }],
  [
    'ConvLSTM',
    { cell: 'convlstm', units: [64], frame: 7, kernel: 3, decoder: { units: 20, steps: everyStep } },
    { keras: 2, torch: 1 },
  ],
  ['LSTM', {}, { tfjs: 50 }],
];

export const recurrentStep: Row = {
  target: 'as noted for each',
  async *measure(effort, scratch) {
    for (const threads of THREADS) {
      for (const [name, own, targets] of NETWORKS) {
        const options: NetworkOptions = {
          cell: 'lstm',
          inputs: 12,
          units: [50],
          outputs: 1,
          threads,
          ...own,
        };
        const parameters = networkWork(scratch, options, BATCH, STEPS);
        for (const [environment, target] of Object.entries(targets) as [keyof typeof peerTasks, number][]) {
          const work = `${name} ${onThreads(threads)}`;
          // Keras puts Adam's ε in another place.
          const benchmark: PeerBenchmark = {
            work,
            task: 'training_step',
            peerTask: peerTasks[environment],
            environment,
            parameters,
            tolerance: 1e-3,
          };
          yield { ...(await againstPeer(benchmark, effort)), note: `target ${target}×` };
        }
      }
    }
  },
};
