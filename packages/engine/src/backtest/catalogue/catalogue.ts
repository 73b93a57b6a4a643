import type { Feature } from '../../features/core/feature.ts';
import type { Step } from '../../features/core/step.ts';
import { FEATURES, STEPS } from '../../features/registry.ts';
import type { Model } from '../../models/core/model.ts';
import { hybridOf } from '../../models/hybrid/hybrid.ts';
import * as registry from '../../models/registry.ts';
import { badOption, tooLarge } from '../../numeric/error.ts';
import { BASELINES } from '../../scoring/predictions.ts';

/** Jobs and saved models name what they use, and this resolves the names on whichever thread runs them. */
export interface Catalogue {
  features: Record<string, Feature>;
  steps: Record<string, Step>;
  models: Record<string, Model>;
}

export type BuiltInModel = (typeof registry)[keyof typeof registry];

export const builtIn: Catalogue = {
  features: FEATURES,
  steps: STEPS,
  models: Object.fromEntries(Object.values<Model>(registry).map((model) => [model.name, model])),
};

export const DEFAULT_MODEL = 'auto';
/** For tuning and pooling, which `auto` has no options or weights for. */
export const DEFAULT_NETWORK = 'lstm';

/** The models of a hybrid such as `arima+lstm`, or else the name itself. */
export const componentNames = (name: string): string[] => name.split(/[+*]/);

const MOST_COMPONENTS = 4;

/** In `a+b` and `a*b`, b is fitted to the residuals of a, as differences or as ratios. */
export function modelNamed(name: string, catalogue: Catalogue): Model {
  if (componentNames(name).length > MOST_COMPONENTS)
    throw tooLarge(
      `A hybrid joins at most ${MOST_COMPONENTS} models, but got ${componentNames(name).length}.`,
    );
  const at = name.search(/[+*][^+*]*$/);
  if (at >= 0) {
    const sides = [name.slice(0, at), name.slice(at + 1)].map((part) => modelNamed(part, catalogue));
    return hybridOf(sides, name[at] === '*' ? 'log' : 'difference');
  }
  if (Object.hasOwn(catalogue.models, name)) return catalogue.models[name];
  throw badOption(
    `There is no model "${name}". The choices are: ${Object.keys(catalogue.models).join(', ')}, or a hybrid such as arima+lstm.`,
  );
}

/** What a plugin exports. */
export type Definition = {
  [Kind in keyof Catalogue]: { defines: Kind; name: string; value: Catalogue[Kind][string] };
}[keyof Catalogue];

/**
 * What is built in, and the users' own. One name means one thing, so that an option can find it. A plugin may take the name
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
      throw badOption(`A plugin defines "${name}", but that name is taken. Give it another.`);
    Object.assign(all[defines], { [name]: value });
    taken.add(name);
  }
  return all;
}
