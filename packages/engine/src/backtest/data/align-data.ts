import { tooLittleHistory } from '../../numeric/error.ts';
import { assertWithin, limits } from '../../numeric/limits.ts';
import { alignInput } from '../../series/alignment.ts';
import { createDataset, type Dataset } from '../../series/dataset.ts';
import type { Finding } from '../../series/findings.ts';
import { spacingOf } from '../../series/spacing.ts';
import { findingsAbout, selectSeries, type Data, type DataSettings } from './select-series.ts';

const FEWEST_ROWS = 10;

/** The target and its inputs as the settings ask, lined up, with what the reader said of them. */
export interface AlignedData {
  dataset: Dataset;
  findings: Finding[];
}

export function alignData(data: Data, settings: DataSettings): AlignedData {
  const { target, inputs } = selectSeries(data, settings);
  const { name, times } = target;
  if (times.length < FEWEST_ROWS) {
    const inView =
      settings.asOf !== undefined || settings.trainFrom !== undefined ? ' between the dates given' : '';
    throw tooLittleHistory(
      `${name} has too few rows to forecast: ${times.length}${inView}, where at least ${FEWEST_ROWS} are needed.`,
    );
  }
  assertWithin(times.length * (inputs.length + 1), limits.cells, 'rows × series', 'Narrow it with `inputs`.');
  const spacing = spacingOf(times);
  const lags = new Map(Object.entries(settings.lags));
  const aligned = inputs.map((input) => alignInput(input, target, spacing, lags.get(input.name)));
  return {
    dataset: createDataset(target, aligned, spacing),
    findings: findingsAbout(data, [target, ...inputs]),
  };
}
