import { alignData } from '../../backtest/data/align-data.ts';
import { unlessRefused } from '../../numeric/error.ts';
import type { Series } from '../../series/series.ts';

/** The series with the kind that a forecast of it would infer, if its test started at `from`. */
export function withInferredKind(series: Series, from?: string): Series {
  const settings = { target: series.name, inputs: [], exclude: [], lags: {}, from };
  const kind = unlessRefused(() => alignData({ series: [series] }, settings))?.dataset.target.kind;
  return kind ? { ...series, kind } : series;
}
