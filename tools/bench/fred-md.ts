import { join } from 'node:path';
import { backtest, read, type HorizonPredictions } from 'tapecast';
import { meanOf } from './m3.ts';
import { dataFolder } from './paths.ts';
import { peerOutput } from './peers.ts';

const FROM = '2005-01-01';
export const MONTHS = [1, 3, 12];
const PROBABILITIES = [0.025, 0.1, 0.5, 0.9, 0.975];

/** In the series' own units, and over all outcomes, as the peer's is. */
const pinballOf = ({ y, forecasts: [{ quantiles }] }: HorizonPredictions): number =>
  meanOf(
    (quantiles ?? []).flatMap((bounds, k) =>
      Array.from(y, (outcome, i) => (outcome - bounds[i]) * (PROBABILITIES[k] - Number(outcome < bounds[i]))),
    ),
  );

/** By horizon: each series' pinball loss over that of a robust autoregression, rising. */
export async function ratiosOnFredMd(): Promise<number[][]> {
  const file = join(dataFolder, 'macro/fred_md_2024-08.csv');
  const peer = peerOutput('arch', 'macro', { file, from: FROM, horizons: MONTHS }) as Record<
    string,
    number[]
  >;
  const data = await read([file]);
  const ratios = MONTHS.map((): number[] => []);
  for (const [target, losses] of Object.entries(peer)) {
    const { predictions } = await backtest(data, { target, inputs: [], from: FROM, horizons: MONTHS });
    predictions.tracks.forEach((own, i) => ratios[i].push(pinballOf(own) / losses[i]));
  }
  return ratios.map((own) => own.sort((a, b) => a - b));
}
