import * as z from 'zod';

export const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) > 0;

/** On the command line a list of one looks like a lone value. */
export const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess((value) => [value].flat(), z.array(item).min(1).max(50));

/** The same option with another default. */
export function withDefault<Value>(
  option: z.ZodDefault<z.ZodType<Value, Value>>,
  value: Exclude<Value, undefined>,
): typeof option {
  return option
    .unwrap()
    .default(value)
    .describe(option.description ?? '');
}

/** What a model, a feature set or a step may be called. */
export const isName = (text: string): boolean => /^[A-Za-z][\w-]*$/.test(text);
