import { builtIn, DEFAULT_MODEL, modelNamed, partNames, type Catalogue } from '../catalogue.ts';
import { resolveModels, type ResolvedModel } from '../options/models.ts';
import type { Settings } from '../options/settings.ts';
import { assertOptionsUsed, composePipeline } from '../pipeline/compose.ts';
import type { Dataset } from './dataset.ts';
import type { PlannedModel } from './job.ts';

/** Those that the settings name, their `baseline`, and the baselines that always run. */
export function askedModels(
  { models = [DEFAULT_MODEL], baseline }: Settings,
  catalogue: Catalogue,
): ResolvedModel[] {
  const isAmong = models.some(
    (spec) => (typeof spec === 'string' ? spec : (spec.name ?? spec.model)) === baseline,
  );
  return resolveModels(baseline === undefined || isAmong ? models : [...models, baseline], catalogue);
}

export function plannedModels(settings: Settings, dataset: Dataset, catalogue: Catalogue): PlannedModel[] {
  const specs = askedModels(settings, catalogue).map((spec) => {
    const inputs = modelNamed(spec.model, catalogue).inputs?.(spec.options);
    const pipeline = inputs ? composePipeline(inputs, settings, dataset, catalogue) : [];
    return {
      ...spec,
      pipeline,
      selects: pipeline.some(({ role, name }) => role !== 'feature' && catalogue.steps[name].readsOutcome),
    };
  });
  assertOptionsUsed(
    settings,
    specs.flatMap(({ pipeline }) => pipeline),
    specs.map(({ name }) => name),
  );
  return specs;
}

/** A plugin that defines only things that were not asked for has probably been forgotten. */
export function unusedPlugins(specs: PlannedModel[], catalogue: Catalogue): string[] {
  const used = specs.flatMap(({ model, pipeline }) => [
    ...partNames(model),
    ...pipeline.map(({ name }) => name),
  ]);
  const defined = (['features', 'steps', 'models'] as const).flatMap((kind) =>
    Object.keys(catalogue[kind])
      .filter((name) => !(name in builtIn[kind]))
      .map((name) => ({ name, flag: kind === 'models' ? 'model' : kind })),
  );
  if (defined.length === 0 || defined.some(({ name }) => used.includes(name))) return [];
  return [`Nothing of the plugin ran. Ask for it, as with --${defined[0].flag} ${defined[0].name}.`];
}
