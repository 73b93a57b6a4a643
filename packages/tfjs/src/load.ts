import { createRequire } from 'node:module';
import { messageOf, TapecastError } from '@tapecast/engine';
import type * as tfjs from '@tensorflow/tfjs';

export type TensorFlow = typeof tfjs;

export const missingTfjs = (cause: unknown): TapecastError =>
  new TapecastError(
    'package-missing',
    `TensorFlow.js models need @tensorflow/tfjs-node, which did not load: ${messageOf(cause).split('\n')[0]}\n` +
      'Add it beside tapecast with `npm install @tensorflow/tfjs-node`.',
    { cause },
  );

/** It is an optional peer, and takes a second to load, so that waits for the first fit. */
export function loadTfjs(): TensorFlow {
  try {
    return createRequire(import.meta.url)('@tensorflow/tfjs-node') as TensorFlow;
  } catch (cause) {
    throw missingTfjs(cause);
  }
}
