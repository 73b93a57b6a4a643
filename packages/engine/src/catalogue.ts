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
import { arima, seasonalNaive } from './models/arima.ts';
import { auto } from './models/auto/auto.ts';
import { drift } from './models/drift.ts';
import { ets } from './models/ets.ts';
import { garch } from './models/garch.ts';
import { har } from './models/har.ts';
import { hybridOf } from './models/hybrid.ts';
import { linearRisk } from './models/linear-risk/linear-risk.ts';
import type { Model } from './models/model.ts';
import { naive } from './models/naive.ts';
import { convlstm, encoderDecoder, gru, leaky, lstm, mlp, rnn } from './models/networks.ts';
import { ridge } from './models/ridge.ts';
import { theta } from './models/theta.ts';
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
    auto,
    lstm,
    gru,
    rnn,
    leaky,
    'encoder-decoder': encoderDecoder,
    convlstm,
    mlp,
    ridge,
    trees,
    arima,
    ets,
    theta,
    'seasonal-naive': seasonalNaive,
    garch,
    har,
    'linear-risk': linearRisk,
    naive,
    drift,
  },
};

export const DEFAULT_MODEL = 'auto';
/** For tuning and pooling, which `auto` has no options or weights for. */
export const DEFAULT_NETWORK = 'lstm';
export const BASELINES = ['naive', 'drift'];

/** Those of a hybrid such as `arima+lstm`, or else the name itself. */
export const partNames = (name: string): string[] => name.split(/[+*]/);

const MOST_PARTS = 4;

/** In `a+b` and `a*b`, b learns what a leaves, as a difference or as a ratio. */
export function modelNamed(name: string, catalogue: Catalogue): Model {
  if (partNames(name).length > MOST_PARTS)
    throw new TapecastError(
      'too-large',
      `A hybrid joins at most ${MOST_PARTS} models, but got ${partNames(name).length}.`,
    );
  const at = name.search(/[+*][^+*]*$/);
  if (at >= 0) {
    const [first, second] = [name.slice(0, at), name.slice(at + 1)].map((part) =>
      modelNamed(part, catalogue),
    );
    return hybridOf([first, second], name[at] === '*' ? 'log' : 'difference', catalogue.features);
  }
  if (Object.hasOwn(catalogue.models, name)) return catalogue.models[name];
  throw new TapecastError(
    'bad-option',
    `There is no model "${name}". The choices are: ${Object.keys(catalogue.models).join(', ')}, or a hybrid such as arima+lstm.`,
  );
}

/** What a plugin exports. */
export type Definition = {
  [Kind in keyof Catalogue]: { defines: Kind; name: string; value: Catalogue[Kind][string] };
}[keyof Catalogue];

/**
 * What is built in, and the users' own. One name means one thing, so that `--set` can find it. A plugin may take the name
 * of a built-in model, so that it keeps working when a release adds one.
 */
export function catalogueWith(definitions: Definition[]): Catalogue {
  const all = {
    features: { ...builtIn.features },
    steps: { ...builtIn.steps },
    models: { ...builtIn.models },
  };
  const taken = new Set(['funnel', 'none', ...BASELINES]);
  for (const { defines, name, value } of definitions) {
    if (taken.has(name) || name in all.features || name in all.steps)
      throw new TapecastError(
        'bad-option',
        `A plugin defines "${name}", but that name is taken. Give it another.`,
      );
    Object.assign(all[defines], { [name]: value });
    taken.add(name);
  }
  return all;
}
