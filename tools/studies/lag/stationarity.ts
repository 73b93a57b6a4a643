import { arima, diagnose, type Data } from 'tapecast';
import { outcomeOf } from '../outcome.ts';
import type { Runs } from '../runs.ts';
import type { Section } from '../study.ts';
import { errorRatio, fixed, VERDICTS } from '../wording.ts';
import { SPLIT } from './design.ts';

export async function stationarity(runs: Runs, banks: Data): Promise<Section> {
  const { series } = await runs.keep('diagnosis', (out) => diagnose(banks, { out }));
  const tested = await runs.backtest('arima', banks, { ...SPLIT, models: [arima({ regressors: 'none' })] });
  const { lastFit, point } = outcomeOf(tested, 'arima');
  const [{ name: target, level, changes }] = series;
  return {
    title: 'Stationarity and ARIMA',
    findings: [
      `${target}: ${level.stationarity.meaning} ${changes.stationarity.meaning}`,
      `The automatic search picks ${lastFit?.form ?? 'no form'} for ${target}. Its error is ${errorRatio(point.skill)} the baseline's: ${VERDICTS[point.verdict]}.`,
    ],
    tables: [
      {
        title: 'A low p says stationary for ADF, and not stationary for KPSS',
        head: ['Series', 'ADF', 'p', 'KPSS', 'p (0.01 to 0.1)', 'Verdict'],
        rows: series.flatMap((one) =>
          Object.entries({ 'log price': one.level, returns: one.changes }).map(([kind, behaviour]) => {
            const { adf, kpss, verdict } = behaviour.stationarity;
            const figures = [adf.statistic, adf.p, kpss.statistic, kpss.p].map((value) => fixed(value, 2));
            return [`${one.name} ${kind}`, ...figures, verdict];
          }),
        ),
      },
    ],
    runs: ['diagnosis', 'arima'],
  };
}
