import type { Feature } from './features/feature.ts';
import { movement } from './features/movement.ts';
import { risk } from './features/risk.ts';
import { drift } from './models/drift.ts';
import { lstm } from './models/lstm.ts';
import type { Model } from './models/model.ts';
import { naive } from './models/naive.ts';
import { fills } from './steps/fill.ts';
import { standardise } from './steps/standardise.ts';
import type { Step } from './steps/step.ts';

// Jobs name what they use, and these tables resolve the names on whichever thread runs them.

export const stages: Record<string, Feature | Step> = { risk, movement, standardise };

/** In a pipeline, `fill` stands for the way of filling that the run asks for. */
export const stageNamed = (name: string, fill: keyof typeof fills): Feature | Step =>
  name === 'fill' ? fills[fill] : stages[name];

export const models: Record<string, Model> = { lstm, naive, drift };

export const DEFAULT_MODEL = 'lstm';
export const BASELINES = ['naive', 'drift'];
