import { describeModels, TapecastError } from '@tapecast/sdk';
import { pair, settingOf } from './flag-values.ts';

/** The options of each component of a hybrid that is the model `name`. Missing ones are created. */
function componentOptions(
  options: Record<string, unknown>,
  model: string,
  name: string,
): Record<string, unknown>[] {
  const { first = '', second = '' } = /^(?<first>.*)[+*](?<second>.*)$/.exec(model)?.groups ?? {};
  return Object.entries({ first, second }).flatMap(([side, part]) => {
    if (!part.split(/[+*]/).includes(name)) return [];
    const own = (options[side] = { ...(options[side] as object) });
    return part === name ? [own] : componentOptions(own, part, name);
  });
}

/** Applies each `NAME.option=value` to the models of that name, also within hybrids, or else leaves it to a feature set or a step. */
export function withAssignments(
  options: Record<string, unknown>,
  assignments: string[],
  /** The model that runs if none is named, for a command that runs any. */
  fallback?: string,
): Record<string, unknown> {
  // Without --model, setting a model's option asks for that model.
  const known = describeModels().flatMap(({ models }) => models);
  const named = [...new Set(assignments.map((text) => text.split('.')[0]))].filter(
    (name) => known.includes(name) && name !== options.baseline,
  );
  const asked = options.models ?? (fallback === undefined ? [] : named.length > 0 ? named : [fallback]);
  if (!Array.isArray(asked)) return options;
  const models: unknown[] = asked;

  const specs = models.map((spec): Record<string, unknown> =>
    typeof spec === 'object' ? { ...spec } : { model: spec },
  );
  if (
    typeof options.baseline === 'string' &&
    !specs.some((spec) => (spec.name ?? spec.model) === options.baseline)
  )
    specs.push({ model: options.baseline });
  const stages = new Map(Object.entries<object>({ ...(options.stageOptions as Record<string, object>) }));
  const changed = { ...options };
  for (const text of assignments) {
    const [key, value] = pair(text, '--set', 'lstm.units=50');
    const [name, ...path] = key.split('.');
    if (path.length === 0)
      throw new TapecastError(
        'bad-option',
        `--set ${text} must name what it sets and its option, like lstm.units=50.`,
      );
    const setting = { [path.join('.')]: settingOf(value) };
    const reached = specs.flatMap((spec) =>
      (spec.name ?? spec.model) === name ? [spec] : componentOptions(spec, String(spec.model), name),
    );
    if (reached.length > 0) changed.models = specs;
    else changed.stageOptions = Object.fromEntries(stages.set(name, { ...stages.get(name), ...setting }));
    for (const spec of reached) Object.assign(spec, setting);
  }
  return changed;
}
