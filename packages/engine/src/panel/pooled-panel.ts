import { defaultFrom } from '../backtest/folds.ts';
import { planOn } from '../backtest/plan.ts';
import { askedModels } from '../backtest/planned-models.ts';
import type { Data } from '../backtest/selection.ts';
import type { View } from '../backtest/view.ts';
import { DEFAULT_NETWORK, modelNamed, type Catalogue } from '../catalogue.ts';
import { TapecastError, unlessRefused } from '../error.ts';
import type { Settings } from '../options/settings.ts';
import { DAY, isoDate } from '../series/dates.ts';
import { describeSpacing } from '../series/spacing.ts';
import { panelOf, type Panel } from './panel.ts';

function refuse(problem: string): never {
  throw new TapecastError('bad-option', `--pooled ${problem}`);
}

const calendarOf = ({ dataset: { spacing } }: View): string =>
  `${describeSpacing(spacing)}, with ${spacing.rowsPerYear} rows a year`;

/** Of the commonest calendar: the first to start that is long enough for the default folds, or else the longest. */
function leaderOf(views: View[]): View {
  const groups = new Map<string, View[]>();
  for (const view of views) groups.set(calendarOf(view), [...(groups.get(calendarOf(view)) ?? []), view]);
  const alike = [...groups.values()].reduce((most, group) => (group.length > most.length ? group : most));
  const timesOf = ({ dataset }: View): Float64Array => dataset.target.times;
  return (
    alike
      .toSorted((a, b) => timesOf(a)[0] - timesOf(b)[0])
      .find((view) => defaultFrom(timesOf(view)) !== undefined) ??
    alike.reduce((longest, view) => (timesOf(view).length > timesOf(longest).length ? view : longest))
  );
}

/** A panel whose series have one calendar, and share their horizons and the dates of their folds. */
export function pooledPanelOf(data: Data, given: Settings, catalogue: Catalogue): Panel {
  if (given.hindsight) refuse('does not go with --hindsight.');
  if (typeof given.refit === 'number')
    refuse("cuts all series' folds at the same dates, so --refit must be a span or never.");
  const settings = { ...given, models: given.models ?? [DEFAULT_NETWORK], steps: given.steps ?? ['none'] };
  if (!askedModels(settings, catalogue).some(({ model }) => 'pool' in modelNamed(model, catalogue)))
    refuse('needs a network among the models, such as lstm or gru. For other models, use --each.');
  const panel = panelOf(data, settings, catalogue);
  const views = new Map(panel.targets.map((target) => [target, unlessRefused(() => panel.view(target))]));
  const usable = [...views.values()].filter((view) => view !== undefined);
  if (usable.length === 0) return panel;

  const leader = leaderOf(usable);
  const { from, horizons, specs } = planOn(leader, { ...settings, pooled: false, path: false }, catalogue);
  if (specs.some(({ selects, pipeline }) => selects || pipeline.some(({ name }) => name === 'pca')))
    refuse(
      'gives every series the same columns, so it takes no --steps that select among them. Choose them with --features.',
    );
  return {
    ...panel,
    settings: {
      ...panel.settings,
      from: isoDate(from, from % DAY !== 0),
      horizons: horizons.map(({ span, rows }) => span ?? rows),
    },
    view(target) {
      const view = views.get(target) ?? panel.view(target);
      if (calendarOf(view) === calendarOf(leader)) return view;
      throw new TapecastError(
        'bad-input',
        `${target.name} is ${calendarOf(view)}, but the pool is ${calendarOf(leader)}. Leave it out with --exclude.`,
      );
    },
  };
}
