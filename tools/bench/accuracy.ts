// The default model beside GARCH and HAR on stocks, on M3 and M4, and beside an autoregression on FRED-MD.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { backtest, forecast, read, type Score } from 'tapecast';
import { MONTHS, ratiosOnFredMd } from './fred-md.ts';
import { maseOf, meanOf, readM3 } from './m3.ts';
import { arimaMaseOnM4Weekly } from './m4.ts';
import { dataFolder } from './paths.ts';
import { peerOutput } from './peers.ts';
import { ratioOnShortHistories } from './short-histories.ts';

const FROM = '2014-08-26';
const HORIZONS = [1, 5, 21];

interface PeerLosses {
  pinball: number;
  garch: number;
  har: number;
}

const filesIn = (folder: string): string[] =>
  readdirSync(join(dataFolder, folder)).map((name) => join(dataFolder, folder, name));

const peerLossesOf = (file: string): PeerLosses[] =>
  peerOutput('arch', 'risk', { file, from: FROM, horizons: HORIZONS }) as PeerLosses[];

/** [figure][horizon] */
async function figuresOf(file: string): Promise<Record<string, number[]>> {
  const data = await read([file]);
  const scoresOf = async (predict: 'price' | 'volatility'): Promise<Score[]> =>
    (await backtest(data, { from: FROM, predict })).scores.slice(0, HORIZONS.length);
  const [prices, volatilities, peers] = [
    await scoresOf('price'),
    await scoresOf('volatility'),
    peerLossesOf(file),
  ];
  return {
    'pinball / GJR-GARCH': prices.map(({ interval }, i) => (interval?.loss ?? NaN) / peers[i].pinball),
    'QLIKE / GJR-GARCH': volatilities.map(({ point }, i) => (point.loss ?? NaN) / peers[i].garch),
    'QLIKE / HAR': volatilities.map(({ point }, i) => (point.loss ?? NaN) / peers[i].har),
    'RMSE / best baseline': prices.map(({ point }) => Math.sqrt(1 - (point.skill ?? NaN))),
    '80% range held': prices.map(({ interval }) => interval?.coverage80 ?? NaN),
    '95% range held': prices.map(({ interval }) => interval?.coverage95 ?? NaN),
  };
}

function show(title: string, stocks: Record<string, number[]>[]): void {
  console.log(`\n${title}, at ${HORIZONS.join(', ')} rows`);
  for (const name of Object.keys(stocks[0])) {
    const means = HORIZONS.map((_, i) => meanOf(stocks.map((figures) => figures[name][i])).toFixed(3));
    console.log(`  ${name.padEnd(22)} ${means.join('  ')}`);
  }
}

const stocks = [];
for (const file of [...filesIn('market/us_panel'), ...filesIn('thesis')]) stocks.push(await figuresOf(file));
show(`All ${stocks.length} stocks`, stocks);
for (const rows of [60, 250]) {
  const ratios = [];
  for (const file of filesIn('thesis'))
    ratios.push(await ratioOnShortHistories((await read(file)).series[0], rows));
  console.log(
    `\nPinball at a day / RiskMetrics with Student's t, from ${rows} rows: ${meanOf(ratios).toFixed(3)}`,
  );
}

const errors = await Promise.all(
  readM3().map(async (one) => {
    const dates = one.x.map((_, row) => new Date(Date.UTC(1900, (12 / one.period) * row)));
    const { forecasts } = await forecast(await read([{ name: 'M3', dates, values: one.x }]), {
      horizons: [one.xx.length],
      path: true,
    });
    return maseOf(
      one,
      forecasts.map(({ value }) => value),
    );
  }),
);
console.log(`\nMASE on ${errors.length} series of M3: ${meanOf(errors).toFixed(3)}`);
console.log(`MASE of autoArima on M4 weekly: ${arimaMaseOnM4Weekly().toFixed(3)}`);

const ratios = await ratiosOnFredMd();
console.log(
  `\nPinball / a robust autoregression's on ${ratios[0].length} series of FRED-MD, at ${MONTHS.join(', ')} months`,
);
console.log(`  median series  ${ratios.map((own) => own[own.length >> 1].toFixed(3)).join('  ')}`);
console.log(`  worst series   ${ratios.map((own) => own[own.length - 1].toFixed(3)).join('  ')}`);
