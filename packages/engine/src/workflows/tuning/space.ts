import type * as z from 'zod';
import { modelNamed, type Catalogue } from '../../backtest/catalogue/catalogue.ts';
import { resolveModel, type ModelSpec } from '../../backtest/catalogue/model-spec.ts';
import type { Settings } from '../../backtest/settings/settings.ts';
import type { Model } from '../../models/core/model.ts';
import { SIDES } from '../../models/hybrid/hybrid.ts';
import { badOption } from '../../numeric/error.ts';
import { NO_OPTIONS, parseOptions } from '../../numeric/options/parse.ts';
import { rangeOfSchema, type Range } from '../../numeric/options/range.ts';
import { choiceAxis, rangeAxis, type Axis } from './axis.ts';
import { RANGE } from './settings.ts';

/** The settings that a search may change. */
export type Candidate = Pick<Settings, 'features' | 'steps' | 'stageOptions'> & { spec: ModelSpec };

/** One thing that is varied. */
export interface Dimension extends Axis {
  /** Such as `lstm.units`. */
  name: string;
  /** Its untuned value. */
  start: unknown;
  /** Where it lies in a candidate. */
  path: string[];
}

/** A model, a part of a hybrid, a feature set or a step. */
interface Owner {
  name: string;
  options: z.ZodObject;
  path: string[];
  given: Record<string, unknown>;
  usual: Record<string, Range>;
}

const MOST_DIMENSIONS = 20;

function refuse(problem: string): never {
  throw badOption(`\`vary\`: ${problem}`);
}

function modelOwners(model: Model, name: string, given: Record<string, unknown>, path: string[]): Owner[] {
  if (!model.components) return [{ name, options: model.options, path, given, usual: model.tuning ?? {} }];
  return model.components.flatMap((side, i) =>
    modelOwners(side, side.name, given[SIDES[i]] as Record<string, unknown>, [...path, SIDES[i]]),
  );
}

/** The sets that a model has anyway, alone and with each of these. */
const usualFeatureChoices = (given: string[]): string[][] => [
  given,
  ['none'],
  ...['technical', 'fourier', 'calendar'].filter((set) => !given.includes(set)).map((set) => [...given, set]),
];

function stageOwner(name: string, { stageOptions }: Candidate, catalogue: Catalogue): Owner[] {
  const stages = { ...catalogue.features, ...catalogue.steps };
  if (!Object.hasOwn(stages, name)) return [];
  const options = stages[name].options ?? NO_OPTIONS;
  const given = parseOptions(
    options,
    Object.hasOwn(stageOptions, name) ? stageOptions[name] : {},
    (key) => `${name}.${key}`,
  );
  return [{ name, options, path: ['stageOptions', name], given, usual: {} }];
}

function optionDimension(
  { name: owner, options, path, given, usual }: Owner,
  key: string,
  asked: Range,
): Dimension {
  const name = `${owner}.${key}`;
  const option = options.shape[key] as z.ZodType;
  const wanted = asked === true && Object.hasOwn(usual, key) ? usual[key] : asked;
  const range = wanted === true ? rangeOfSchema(option) : wanted;
  if (range === undefined || range === true)
    refuse(`${name} has no usual values. Give some, like ${key}=1..9 or ${key}=a,b.`);
  const ends = Array.isArray(range) ? [] : (RANGE.exec(range) as string[]).slice(1).map(Number);
  const takesFractions = [1 / Math.PI, 1 / Math.E].some(
    (share) => option.safeParse(ends[0] + share * (ends[1] - ends[0])).success,
  );
  const scale = Array.isArray(range)
    ? choiceAxis(range)
    : rangeAxis(range, takesFractions || ends[0] === ends[1]);
  for (const value of scale.samples)
    parseOptions(options, { ...given, [key]: value }, (wrong) => `\`vary\` ${owner}.${wrong}`);
  return { ...scale, name, start: given[key], path: [...path, key] };
}

function stagesDimension(name: 'features' | 'steps', range: Range, start: string[] | undefined): Dimension {
  const usual =
    name === 'features' ? usualFeatureChoices(start ?? []) : [['none'], ['screen'], ['funnel'], ['stepwise']];
  if (typeof range === 'string') refuse(`${name} takes choices, like ${name}=none,a,a+b.`);
  const choices =
    range === true
      ? usual
      : range.map((choice) => [choice].flat().flatMap((names) => String(names).split('+')));
  return { ...choiceAxis(choices), name, start, path: [name] };
}

/** What `vary` names. A model's name stands for its usual options, and a model that has none has its features varied. */
export function dimensionsOf(
  start: Candidate,
  vary: Record<string, Range> | undefined,
  catalogue: Catalogue,
): Dimension[] {
  const { model, name, options } = resolveModel(start.spec, catalogue);
  const definition = modelNamed(model, catalogue);
  const models = modelOwners(definition, name, options, ['spec']);
  const features = definition.features?.(options);
  const usualOf = (owners: Owner[]): Dimension[] =>
    owners.flatMap((owner) => Object.keys(owner.usual).map((key) => optionDimension(owner, key, true)));

  function named(key: string, range: Range): Dimension[] {
    if (key === 'features' || key === 'steps') {
      if (!features) refuse(`${name} takes no features.`);
      return [
        stagesDimension(key, range, start[key] ?? (key === 'features' ? features.defaults : undefined)),
      ];
    }
    const whole = key === name ? models : models.filter((owner) => owner.name === key);
    if (whole.length > 0 && range === true) return usualOf(whole);
    const at = key.indexOf('.');
    const [prefix, option] = [key.slice(0, Math.max(at, 0)), key.slice(at + 1)];
    const owners =
      at < 0
        ? models
        : [...models.filter((owner) => owner.name === prefix), ...stageOwner(prefix, start, catalogue)];
    const having = owners.filter((owner) => Object.hasOwn(owner.options.shape, option));
    if (having.length > 0) return having.map((owner) => optionDimension(owner, option, range));
    const known = (owners.length > 0 ? owners : models).flatMap((owner) => Object.keys(owner.options.shape));
    return refuse(
      `there is no option "${key}". The choices are: ${[...new Set(known), 'features', 'steps'].join(', ')}.`,
    );
  }

  const asked = vary ? Object.entries(vary).flatMap(([key, range]) => named(key, range)) : usualOf(models);
  if (!vary && asked.length === 0 && features) asked.push(...named('features', true));
  // What is named later narrows what a model's name brought in.
  const dimensions = [...new Map(asked.map((dimension) => [String(dimension.path), dimension])).values()];
  if (dimensions.length === 0)
    refuse(`${name} has nothing that is usually searched. Name an option and its values.`);
  if (dimensions.length > MOST_DIMENSIONS)
    refuse(`it takes at most ${MOST_DIMENSIONS} options, but got ${dimensions.length}.`);
  return dimensions;
}

function withValue(group: object | undefined, [key, ...rest]: string[], value: unknown): object {
  const inner = group && Object.hasOwn(group, key) ? (group as Record<string, object>)[key] : undefined;
  return { ...group, [key]: rest.length === 0 ? value : withValue(inner, rest, value) };
}

/** `values` has one for each dimension. */
export const candidateWith = (start: Candidate, dimensions: Dimension[], values: unknown[]): Candidate =>
  dimensions.reduce((candidate, { path }, i) => withValue(candidate, path, values[i]) as Candidate, start);
