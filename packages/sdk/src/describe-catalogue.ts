import { builtIn } from '@tapecast/engine';
import type * as z from 'zod';

/** Each model option once, with the models that take it. */
export function describeModels(): { key: string; help: string; default: unknown; models: string[] }[] {
  const described = new Map<z.ZodType, ReturnType<typeof describeModels>[number]>();
  for (const [name, { options }] of Object.entries(builtIn.models)) {
    for (const [key, schema] of Object.entries<z.ZodType>(options.shape)) {
      const entry = described.get(schema) ?? {
        key,
        help: schema.description ?? '',
        default: schema.parse(undefined),
        models: [],
      };
      entry.models.push(name);
      described.set(schema, entry);
    }
  }
  return [...described.values()];
}

/** The options of the feature sets and steps, keyed as `ema.span`. */
export function describeStages(): { key: string; help: string; default: unknown }[] {
  return Object.entries({ ...builtIn.features, ...builtIn.steps }).flatMap(([name, { options }]) =>
    Object.entries<z.ZodType>(options?.shape ?? {}).map(([key, schema]) => ({
      key: `${name}.${key}`,
      help: schema.description ?? '',
      default: schema.parse(undefined),
    })),
  );
}

export const modelNames = (): string[] => Object.keys(builtIn.models);
