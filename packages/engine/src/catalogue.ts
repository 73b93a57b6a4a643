import { TapecastError } from './error.ts';
import type { Feature } from './features/feature.ts';
import { inputLevels, targetLevel } from './features/level.ts';
import { movement } from './features/movement.ts';
import { risk } from './features/risk.ts';
import { drift } from './models/drift.ts';
import type { Model } from './models/model.ts';
import { naive } from './models/naive.ts';
import { convlstm, encoderDecoder, gru, leaky, lstm, mlp, rnn } from './models/networks.ts';
import { fills } from './steps/fill.ts';
import { scale } from './steps/scale.ts';
import type { Step } from './steps/step.ts';

// Jobs and saved models name what they use, and these tables resolve the names on whichever thread runs them.

export const stages: Record<string, Feature | Step> = { risk, movement, targetLevel, inputLevels, scale };

/** In a pipeline, `fill` stands for the way of filling that the run asks for. */
export const stageNamed = (name: string, fill: keyof typeof fills): Feature | Step =>
  name === 'fill' ? fills[fill] : stages[name];

export type Catalogue = Record<string, Model>;

export const models: Catalogue = {
  lstm,
  gru,
  rnn,
  leaky,
  'encoder-decoder': encoderDecoder,
  convlstm,
  mlp,
  naive,
  drift,
};

export const DEFAULT_MODEL = 'lstm';
export const BASELINES = ['naive', 'drift'];

/** What a plugin exports. */
export interface Definition {
  kind: 'model';
  name: string;
  model: Model;
}

/** The built-in models and the users' own. */
export function catalogueWith(definitions: Definition[]): Catalogue {
  const all = { ...models };
  for (const { name, model } of definitions) {
    if (name in all)
      throw new TapecastError(
        'bad-option',
        `A plugin defines "${name}", but that name is taken. Give it another.`,
      );
    all[name] = model;
  }
  return all;
}
