import { network } from 'tapecast';
import type { Row } from '../comparison.ts';
import { againstPeer } from '../against-peer.ts';
import { arraysOf, networkWork, onThreads, THREADS, type NetworkWork } from '../network-work.ts';
import type { Task } from '../side.ts';

const STEPS = 21;

/** The answer is every hundredth output. */
export function predictionTask(work: NetworkWork): Task {
  const { x, weights } = arraysOf(work);
  const net = network({ ...work.options, weights });
  const starts = Int32Array.from({ length: work.samples }, (_, i) => i);
  const predict = (): Float32Array => net.predict(x, { steps: work.steps, starts });
  return { answer: [...predict()].filter((_, i) => i % 100 === 0), work: predict };
}

export const prediction: Row = {
  target: '3× PyTorch',
  async *measure(effort, scratch) {
    for (const threads of THREADS) {
      for (const samples of [1, 5000]) {
        const options = { cell: 'lstm', inputs: 12, units: [50], outputs: 1, threads } as const;
        const parameters = networkWork(scratch, options, samples, STEPS, samples + STEPS - 1);
        const work = `${samples === 1 ? 'one window' : '5,000 windows'} ${onThreads(threads)}`;
        yield againstPeer(
          { work, task: 'prediction', environment: 'torch', parameters, tolerance: 1e-5 },
          effort,
        );
      }
    }
  },
};
