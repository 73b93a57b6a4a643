import type * as z from 'zod';
import { BASELINES, models } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import type { LstmOptions } from '../models/lstm.ts';
import { parseOptions } from './parse.ts';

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
  /** Whether this is the model's twin whose pipeline sees all rows. */
  hindsight?: boolean;
}

/** The columns that every table has. */
const TAKEN_NAMES = /^(unique_id|ds|cutoff|horizon|y)$|-(lo|hi)-\d+$/;

function resolveModel(spec: string | ModelSpec): ResolvedModel {
  const { model, name = model, ...given }: ModelSpec = typeof spec === 'string' ? { model: spec } : spec;
  if (!Object.hasOwn(models, model)) {
    throw new TapecastError(
      'bad-option',
      `There is no model "${model}". The choices are: ${Object.keys(models).join(', ')}.`,
    );
  }
  if (
    !/^[A-Za-z][\w-]*$/.test(name) ||
    TAKEN_NAMES.test(name) ||
    (name !== model && Object.hasOwn(models, name))
  ) {
    throw new TapecastError(
      'bad-option',
      `A model cannot be named "${name}". Use letters, digits, - and _, and no name of another model or column.`,
    );
  }
  return { model, name, options: parseOptions(models[model].options, given, (key) => `${name}.${key}`) };
}

/** The models asked for, then the baselines that are not among them. */
export function resolveModels(specs: (string | ModelSpec)[]): ResolvedModel[] {
  const asked = specs.map(resolveModel);
  const names = asked.map(({ name }) => name);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated !== undefined) {
    throw new TapecastError(
      'bad-option',
      `Two models are named "${repeated}". Drop one, or give it another \`name\`.`,
    );
  }
  return [...asked, ...BASELINES.filter((name) => !names.includes(name)).map(resolveModel)];
}

/** The default model: a small LSTM that forecasts the centre, range and variance at every horizon. */
export function lstm(options: LstmOptions & { name?: string } = {}): ModelSpec {
  const spec = { ...options, model: 'lstm' };
  resolveModel(spec);
  return spec;
}

/** Every model's options, keyed as `--set` takes them. */
export function describeModels(): { key: string; help: string; default: unknown }[] {
  return Object.entries(models).flatMap(([name, { options }]) =>
    Object.entries<z.ZodType>(options.shape).map(([key, schema]) => ({
      key: `${name}.${key}`,
      help: schema.description ?? '',
      default: schema.parse(undefined),
    })),
  );
}
