import {
  adjustTogether,
  failuresOf,
  followingPool,
  jobsOf,
  panelOf,
  planOn,
  pooledPanelOf,
  poolOf,
  summarisePanel,
} from '@tapecast/engine';
import type {
  Catalogue,
  Data,
  Failure,
  Job,
  Panel,
  PanelPart,
  PanelResult,
  Plan,
  Series,
  Settings,
} from '@tapecast/engine';
import { inOrder } from '../in-order.ts';
import type { Session } from '../jobs/session.ts';
import type { Options } from '../options.ts';
import type { Concluded, Wanted } from './conclude-series.ts';

export const panelFor = (data: Data, settings: Settings, catalogue: Catalogue): Panel =>
  (settings.pooled ? pooledPanelOf : panelOf)(data, settings, catalogue);

export interface PanelRun {
  /** Does the work, and gives each series that could be run, in their order. */
  series(): AsyncGenerator<Concluded>;
  /** Once that has ended. */
  summarise(): PanelResult;
}

/** A series' fits, its scoring and its rows on their way to the disk overlap with those of this many more than there are lanes. */
const SPARE_SERIES = 2;

export function panelRun(
  panel: Panel,
  catalogue: Catalogue,
  session: Session,
  { onSeries, ...wanted }: Omit<Wanted, 'result'> & Pick<Options, 'onSeries'>,
): PanelRun {
  const { settings, targets, models } = panel;
  const outcomes: (PanelPart | Failure[])[] = [];
  const pooled = new Set<string>();

  async function jobMaker(): Promise<(plan: Plan) => { plan: Plan; jobs: Job[][][] }> {
    if (!settings.pooled) return (plan) => ({ plan, jobs: jobsOf(plan) });
    const pool = poolOf(panel, catalogue);
    for (const [{ spec }] of pool.chains) pooled.add(spec.name);
    const done = await session.runChains(pool.chains, followingPool, { reports: true });
    return (plan) => pool.jobsOf(plan, done);
  }

  return {
    async *series() {
      const withJobs = await jobMaker();
      const run = async (target: Series): Promise<Concluded | Failure[]> => {
        try {
          const { plan, jobs } = withJobs(planOn(panel.view(target), settings, catalogue));
          const results = await session.runJobs(jobs, { crowded: targets.length > 1 });
          return await session.onWorker('concludeSeries', plan, results, {
            ...wanted,
            result: onSeries !== undefined,
          });
        } catch (error) {
          return failuresOf(error, target.name, models);
        }
      };
      const report = (): void => {
        const [done, total] = [outcomes.length, targets.length];
        session.report({ unit: 'series', done, total, share: done / total });
      };
      report();
      for await (const outcome of inOrder(targets, () => session.lanes() + SPARE_SERIES, run)) {
        outcomes.push(Array.isArray(outcome) ? outcome : outcome.part);
        report();
        if (Array.isArray(outcome)) continue;
        if (outcome.result) onSeries?.(outcome.result);
        yield outcome;
      }
    },
    summarise() {
      adjustTogether(outcomes.filter((outcome): outcome is PanelPart => !Array.isArray(outcome)));
      return summarisePanel(outcomes, [...pooled]);
    },
  };
}
