import { asFeature, asStep, type Denoiser } from './denoisers/denoiser.ts';
import { emd } from './denoisers/emd.ts';
import { exponential } from './denoisers/exponential.ts';
import { haar } from './denoisers/haar.ts';
import { hanning } from './denoisers/hanning.ts';
import { TapecastError } from './error.ts';
import { bank } from './features/bank.ts';
import { calendar } from './features/calendar.ts';
import type { Feature } from './features/feature.ts';
import { fourier } from './features/fourier.ts';
import { inputLevels, level, targetLevel } from './features/level.ts';
import { movement } from './features/movement.ts';
import { risk } from './features/risk.ts';
import { technical } from './features/technical.ts';
import { drift } from './models/drift.ts';
import type { Model } from './models/model.ts';
import { naive } from './models/naive.ts';
import { convlstm, encoderDecoder, gru, leaky, lstm, mlp, rnn } from './models/networks.ts';
import { ridge } from './models/ridge.ts';
import { trees } from './models/trees.ts';
import { eliminate } from './selection/eliminate.ts';
import { information } from './selection/information.ts';
import { missing } from './selection/missing.ts';
import { pca } from './selection/pca.ts';
import { screen } from './selection/screen.ts';
import { spearman } from './selection/spearman.ts';
import { stepwise } from './selection/stepwise.ts';
import { deseason } from './steps/deseason.ts';
import { detrend } from './steps/detrend.ts';
import { difference } from './steps/difference.ts';
import { fills } from './steps/fill.ts';
import { scale } from './steps/scale.ts';
import type { Step } from './steps/step.ts';

/** Jobs and saved models name what they use, and this resolves the names on whichever thread runs them. */
export interface Catalogue {
  features: Record<string, Feature>;
  steps: Record<string, Step>;
  models: Record<string, Model>;
}

const denoisers = Object.entries({ ema: exponential, haar, hanning, emd }) as [
  string,
  Denoiser<Record<string, unknown>>,
][];

/** These come with `--fill` and with a model, so `--steps` does not take them. */
export const IMPLIED_STEPS: Record<string, Step> = {
  ...Object.fromEntries(Object.entries(fills).map(([name, step]) => [`fill-${name}`, step])),
  scale,
};

export const builtIn: Catalogue = {
  features: {
    ...{ technical, fourier, bank, calendar, level, risk, movement },
    ...Object.fromEntries(denoisers.map(([name, denoiser]) => [name, asFeature(name, denoiser)])),
    ...{ 'target-level': targetLevel, 'input-levels': inputLevels },
  },
  steps: {
    ...{ deseason, detrend, difference },
    ...Object.fromEntries(denoisers.map(([name, denoiser]) => [name, asStep(denoiser)])),
    ...{ missing, information, spearman, eliminate, pca, stepwise, screen },
    ...IMPLIED_STEPS,
  },
  models: {
    lstm,
    gru,
    rnn,
    leaky,
    'encoder-decoder': encoderDecoder,
    convlstm,
    mlp,
    ridge,
    trees,
    naive,
    drift,
  },
};

export const DEFAULT_MODEL = 'lstm';
export const BASELINES = ['naive', 'drift'];

/** What a plugin exports. */
export type Definition = {
  [Kind in keyof Catalogue]: { defines: Kind; name: string; value: Catalogue[Kind][string] };
}[keyof Catalogue];

/** What is built in, and the users' own. One name means one thing, so that `--set` can find it. */
export function catalogueWith(definitions: Definition[]): Catalogue {
  const all = {
    features: { ...builtIn.features },
    steps: { ...builtIn.steps },
    models: { ...builtIn.models },
  };
  for (const { defines, name, value } of definitions) {
    if (['funnel', 'none'].includes(name) || Object.values(all).some((table) => name in table))
      throw new TapecastError(
        'bad-option',
        `A plugin defines "${name}", but that name is taken. Give it another.`,
      );
    Object.assign(all[defines], { [name]: value });
  }
  return all;
}
