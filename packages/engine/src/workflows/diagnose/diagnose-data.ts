import { findingsAbout, seriesNamed, targetInView, type Data } from '../../backtest/data/select-series.ts';
import { TapecastError } from '../../numeric/error.ts';
import { findingsOf } from '../../series/findings.ts';
import type { Series } from '../../series/series.ts';
import { withInferredKind } from '../inspection/inferred-kind.ts';
import { diagnoseSeries } from './diagnose-series.ts';
import type { Diagnosis } from './diagnosis.ts';
import type { DiagnosisSettings } from './settings.ts';

/** The target, or else every series, between the dates given. */
export function diagnosedSeries({ series }: Data, settings: DiagnosisSettings): Series[] {
  const chosen = settings.target === undefined ? series : [seriesNamed(series)('target', settings.target)];
  return chosen.map((one) => withInferredKind(targetInView(one, settings)));
}

/** Diagnoses the target, or else every series. It throws only if none can be tested. */
export function diagnoseData(data: Data, settings: DiagnosisSettings): Diagnosis {
  const chosen = diagnosedSeries(data, settings);
  const failed: Diagnosis['failed'] = [];
  const series = chosen.flatMap((one) => {
    try {
      return [diagnoseSeries(one, settings)];
    } catch (error) {
      if (!(error instanceof TapecastError)) throw error;
      failed.push({ series: one.name, code: error.code, message: error.message });
      return [];
    }
  });
  if (series.length === 0) {
    const [first] = failed;
    const lead = failed.length > 1 ? `None of the ${failed.length} series can be tested. ` : '';
    throw new TapecastError(first.code, `${lead}${first.series}: ${first.message}`);
  }
  const withRows = chosen.filter(({ times }) => times.length > 0);
  return { series, failed, findings: findingsOf(withRows, findingsAbout(data, chosen)) };
}
