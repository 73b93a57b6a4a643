import * as z from 'zod';
import { badOption } from '../error.ts';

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
      return issue.origin === 'array' ? `a list of at most ${issue.maximum}` : `at most ${issue.maximum}`;
    case 'invalid_value':
      return `one of ${issue.values.join(', ')}`;
    default:
      return undefined;
  }
}

const quoted = (key: string): string => `\`${key}\``;

const LONGEST_SHOWN = 100;

function shown(value: unknown): string {
  if (typeof value === 'string')
    return JSON.stringify(value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value);
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function groupAt(schema: z.ZodObject, path: PropertyKey[]): z.ZodObject | undefined {
  if (path.length === 0) return schema;
  const inner: unknown = schema.shape[String(path[0])];
  const group: unknown = inner instanceof z.ZodPrefault ? inner.unwrap() : undefined;
  return group instanceof z.ZodObject ? groupAt(group, path.slice(1)) : undefined;
}

/** An option that conflicts with the others, and what it must be instead. */
export type OptionConflict = [option: string, expected: string];

export function assertNoConflict(
  conflict: OptionConflict | undefined,
  options: object,
  nameOf = quoted,
): void {
  if (!conflict) return;
  const [key, expected] = conflict;
  const found = key
    .split('.')
    .reduce<unknown>((group, name) => (group as Record<string, unknown>)[name], options);
  throw badOption(`${nameOf(key)} must be ${expected}, but got ${String(found)}.`);
}

/** Checks options against their schema. The error names the option as `nameOf` spells it, what it takes and what came. */
export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
  nameOf = quoted,
): z.output<Schema> {
  const parsed = schema.safeParse(given, { error: expectation, reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  // The options of a hybrid's two parts lie a level down.
  const groups = issue.path.slice(
    0,
    issue.path.findLastIndex((_, depth) => groupAt(schema, issue.path.slice(0, depth + 1))) + 1,
  );
  const named = (key: PropertyKey): string => nameOf([...groups, key].join('.'));
  const option = issue.path.slice(0, groups.length + 1);
  const name = option.length > 0 ? nameOf(option.join('.')) : 'The options';
  throw badOption(
    issue.code === 'unrecognized_keys'
      ? `There is no option ${named(issue.keys[0])}. The choices are: ${Object.keys(groupAt(schema, groups)?.shape ?? {}).join(', ') || 'none'}.`
      : `${name} must be ${issue.message}, but got ${shown(issue.input)}.`,
  );
}
