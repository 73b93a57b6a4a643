import * as z from 'zod';

/** Numbers such as `8..64`, a list of choices, or `true` for the default search range. */
export type Range = `${number}..${number}` | unknown[] | true;

/** Every value of an option that has few, or a quarter to four times a number's default. */
export function rangeOfSchema(option: z.ZodType): Range | undefined {
  const fallback: unknown = option.safeParse(undefined).data;
  let inner = option;
  while (inner instanceof z.ZodDefault || inner instanceof z.ZodOptional || inner instanceof z.ZodPrefault)
    inner = inner.unwrap() as z.ZodType;
  if (inner instanceof z.ZodEnum) return inner.options;
  if (inner instanceof z.ZodBoolean) return [false, true];
  if (typeof fallback !== 'number') return undefined;
  if (fallback === 0) return '0..1';
  const ends = [fallback / 4, fallback * 4].sort((a, b) => a - b);
  const [low, high] = (Number.isInteger(fallback) && fallback > 0 ? ends.map(Math.ceil) : ends).map((end) =>
    option.safeParse(end).success ? end : fallback,
  );
  return `${low}..${high}`;
}
