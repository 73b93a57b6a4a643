import { describe, expect, it } from 'vitest';
import { seasonalStrength } from '../../../src/stats/diagnostics/strength.ts';
import { acf, adf, archTest, kpss, ljungBox, pacf, stl } from '../../../src/index.ts';
import fromR from '../../peers/forecast-stl-values.json';
import { gap, peerNoise } from '../../peers/seeded.ts';
import fromStatsmodels from '../../peers/statsmodels-values.json';
import { arma, walk, withWave } from './processes.ts';

const expectClose = (found, expected) => expect(gap(found, expected)).toBeLessThan(1e-8);
const numbersIn = (key) => key.split(',').map(Number);

describe.each(Object.entries(fromStatsmodels))('as statsmodels, with rows, AR and MA of %s', (key, peer) => {
  const [rows, ar, ma] = numbersIn(key);
  const values = arma(peerNoise(rows, rows), ar, ma).map((value) => 5 + value);

  it('ADF picks the lags and gives the statistic, p and critical values', () => {
    const figures = (options) => {
      const { statistic, p, lags, rows, critical } = adf(values, options);
      return [statistic, p, lags, rows, ...Object.values(critical)];
    };
    for (const [terms, expected] of Object.entries(peer.adf)) expectClose(figures({ terms }), expected);
    expectClose(figures({ maxLags: 6, criterion: 'bic' }), peer.adfBic);
    expectClose(figures({ lags: 3 }), peer.adfFixed);
  });

  it('KPSS picks the lags and gives the statistic and p', () => {
    const figures = (options) => Object.values(kpss(values, options)).slice(0, 3);
    for (const [terms, expected] of Object.entries(peer.kpss)) expectClose(figures({ terms }), expected);
    expectClose(figures({ lags: 4 }), peer.kpssFixed);
  });

  it('the ACF and the PACF have their values and bands', () => {
    const flat = ({ values, band }) => [...values, ...band];
    expectClose(flat(acf(values)), peer.acf.flat());
    expectClose(flat(pacf(values, { lags: 8, confidence: 0.9 })), peer.pacf.flat());
    expectClose(pacf(values, { lags: 8, adjusted: true }).values, peer.pacfAdjusted);
  });

  it('Ljung-Box and the ARCH test give the statistic and p', () => {
    const pair = ({ statistic, p }) => [statistic, p];
    expectClose(pair(ljungBox(values)), peer.ljungBox);
    expectClose(pair(ljungBox(values, { lags: 7, fitted: 2 })), peer.ljungBoxFitted);
    expectClose(pair(archTest(values.map((value) => value - 5))), peer.arch);
  });
});

it.each(Object.entries(fromR))("STL and its strength are R's, with rows and period of %s", (key, peer) => {
  const [rows, period] = numbersIn(key);
  const values = withWave(walk(peerNoise(rows, 1)), period, 2);
  const { trend, season, remainder } = stl(values, { period });
  expectClose(
    peer.rows.map((row) => trend[row]),
    peer.trend,
  );
  expectClose(
    peer.rows.map((row) => season[row]),
    peer.season,
  );
  expectClose(
    remainder.map((left, row) => left + trend[row] + season[row]),
    [...values],
  );
  expectClose([seasonalStrength(values, period)], [peer.strength]);
});
