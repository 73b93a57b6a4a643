import * as z from 'zod';
import { TapecastError } from '../error.ts';
import { optionName } from './flags.ts';

export const NO_OPTIONS = z.strictObject({});

const TYPES: Partial<Record<string, string>> = {
  int: 'a whole number',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return TYPES[issue.expected] ?? `a ${issue.expected}`;
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') return 'something, not empty';
      return `${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
    case 'too_big':
      return `at most ${issue.maximum}`;
    case 'invalid_value':
      return `one of ${issue.values.join(', ')}`;
    default:
      return undefined;
  }
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Checks options against their schema. The error names the option as `nameOf` spells it, what it takes and what came. */
export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
  nameOf = (key: string): string => optionName(schema, key),
): z.output<Schema> {
  const parsed = schema.safeParse(given, { error: expectation, reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const name = issue.path.length > 0 ? nameOf(String(issue.path[0])) : 'The options';
  throw new TapecastError(
    'bad-option',
    issue.code === 'unrecognized_keys'
      ? `There is no option ${nameOf(issue.keys[0])}. The choices are: ${Object.keys(schema.shape).join(', ') || 'none'}.`
      : `${name} must be ${issue.message}, but got ${shown(issue.input)}.`,
  );
}
