import {
  inferredLag,
  unfilled,
  findingsOf,
  summariseSeries,
  withInferredKind,
  type Finding,
  type Lag,
  type SeriesSummary,
} from '@tapecast/engine';
import { parseData, type DataLike } from './data.ts';

export interface Inspection {
  /** `lag` is the wait that applies when the series is an input. */
  series: (SeriesSummary & { lag: Lag })[];
  /** What was left out, and what looks wrong. */
  findings: Finding[];
}

/** Says what was read, and what looks wrong in it. */
export function inspect(given: DataLike): Inspection {
  const data = parseData(given);
  const series = data.series.map((one) => withInferredKind(one));
  return {
    series: series.map((one) => ({ ...summariseSeries(one), lag: inferredLag(unfilled(one)).lag })),
    findings: findingsOf(series, data.findings),
  };
}
