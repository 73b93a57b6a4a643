import {
  defaultLag,
  spacingOf,
  summariseSeries,
  type Data,
  type Lag,
  type SeriesSummary,
} from '@tapecast/engine';
import { assertData } from './data.ts';

export interface Inspection {
  /** `lag` is the wait that applies when the series is an input. */
  series: (SeriesSummary & { lag: Lag })[];
}

/** Says what was read. */
export function inspect(data: Data): Inspection {
  assertData(data);
  return {
    series: data.series.map((one) => ({ ...summariseSeries(one), lag: defaultLag(spacingOf(one.times)) })),
  };
}
