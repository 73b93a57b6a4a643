import { TapecastError } from '../error.ts';
import { limits } from '../limits.ts';
import type { Settings } from '../options/settings.ts';
import { alignInput } from '../series/alignment.ts';
import type { Finding } from '../series/findings.ts';
import { spacingOf } from '../series/spacing.ts';
import { createDataset, type Dataset } from './dataset.ts';
import { findingsAbout, selectSeries, type Data } from './selection.ts';

export type ViewSettings = Pick<Settings, 'target' | 'inputs' | 'exclude' | 'lags' | 'asOf' | 'trainFrom'>;

const FEWEST_ROWS = 10;

export function assertWithin(count: number, limit: number, what: string, remedy: string): void {
  if (count <= limit) return;
  const [found, most] = [count, limit].map((value) => value.toLocaleString('en-US'));
  throw new TapecastError(
    'too-large',
    `This run needs ${found} ${what}, and the limit is ${most}. ${remedy}`,
  );
}

/** The target and its inputs as the settings ask, lined up, with what the reader said of them. */
export interface View {
  dataset: Dataset;
  findings: Finding[];
}

export function viewOf(data: Data, settings: ViewSettings): View {
  const { target, inputs } = selectSeries(data, settings);
  const { name, times } = target;
  if (times.length < FEWEST_ROWS) {
    const inView =
      settings.asOf !== undefined || settings.trainFrom !== undefined ? ' between the dates given' : '';
    throw new TapecastError(
      'too-little-history',
      `${name} has too few rows to forecast: ${times.length}${inView}, where at least ${FEWEST_ROWS} are needed.`,
    );
  }
  assertWithin(times.length * (inputs.length + 1), limits.cells, 'rows × series', 'Narrow it with --inputs.');
  const spacing = spacingOf(times);
  const lags = new Map(Object.entries(settings.lags));
  const aligned = inputs.map((input) => alignInput(input, target, spacing, lags.get(input.name)));
  return {
    dataset: createDataset(target, aligned, spacing),
    findings: findingsAbout(data, [target, ...inputs]),
  };
}
