import { badOption } from '../../numeric/error.ts';
import { assertNoConflict, parseOptions } from '../../numeric/options/parse.ts';
import { isName } from '../../numeric/options/values.ts';
import { BASELINES } from '../../scoring/predictions.ts';
import { modelNamed, type Catalogue } from './catalogue.ts';

/** A model and its options, as plain data. `name` heads its columns; by default it is the model's own. */
export interface ModelSpec {
  model: string;
  name?: string;
  [option: string]: unknown;
}

/** A spec whose options are checked and filled in. */
export interface ResolvedModel {
  model: string;
  name: string;
  options: Record<string, unknown>;
  members: number;
  warmStarts: boolean;
}

/** The columns that every table has. */
const TAKEN_NAMES = /^(unique_id|ds|cutoff|horizon|y)$|-(lo|hi)-\d+$/;

export function resolveModel(spec: string | ModelSpec, catalogue: Catalogue): ResolvedModel {
  const { model, name = model, ...given }: ModelSpec = typeof spec === 'string' ? { model: spec } : spec;
  const definition = modelNamed(model, catalogue);
  if (TAKEN_NAMES.test(name) || (name !== model && (!isName(name) || BASELINES.includes(name)))) {
    throw badOption(
      `A model cannot be named "${name}". Use letters, digits, - and _, and no name of a baseline or a column.`,
    );
  }

  const options = parseOptions(definition.options, given, (key) => `${name}.${key}`);
  assertNoConflict(definition.check?.(options), options, (key) => `${name}.${key}`);
  const warmStarts = definition.warmStarts?.(options) ?? false;
  return { model, name, options, members: definition.members?.(options) ?? 1, warmStarts };
}

/** The models asked for, then the baselines that are not among them. */
export function resolveModels(specs: (string | ModelSpec)[], catalogue: Catalogue): ResolvedModel[] {
  const asked = specs.map((spec) => resolveModel(spec, catalogue));
  const names = asked.map(({ name }) => name);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated !== undefined) {
    throw badOption(`Two models are named "${repeated}". Drop one, or give it another \`name\`.`);
  }
  return [
    ...asked,
    ...BASELINES.filter((name) => !names.includes(name)).map((name) => resolveModel(name, catalogue)),
  ];
}
