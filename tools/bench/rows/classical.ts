import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { autoArima, autoEts, fitGarch, read, type ArimaFit, type EtsFit, type GarchFit } from 'tapecast';
import { loadBytes, saveArray } from '../arrays.ts';
import type { Comparison, Effort, Row } from '../comparison.ts';
import { againstPeer, type PeerBenchmark } from '../against-peer.ts';
import { maseOf, meanOf, readM3, type M3Series } from '../m3.ts';
import { dataFolder } from '../paths.ts';
import type { Task } from '../side.ts';

const STRIDE = Number(process.env.M3_STRIDE ?? 20);

/** The answer is the mean MASE, then each series' form. */
export function m3Task({ file, model }: { file: string; model: 'arima' | 'ets' }): Task {
  const all = JSON.parse(readFileSync(file, 'utf8')) as M3Series[];
  const work = (): { fit: ArimaFit | EtsFit; path: Float64Array }[] =>
    all.map(({ x, xx, period }) => {
      const fit = (model === 'arima' ? autoArima : autoEts)(x, { period });
      return { fit, path: fit.forecast(xx.length).mean };
    });
  const done = work();
  const errors = all.map((one, i) => maseOf(one, done[i].path));
  const forms = done.map(({ fit }) =>
    'order' in fit ? [...fit.order, ...fit.seasonal, fit.coefficients.length].join() : fit.name,
  );
  return { answer: [meanOf(errors)], details: forms, work };
}

export function returnsTask({ file, model }: { file: string; model: 'arima' | 'garch' }): Task {
  const returns = new Float64Array(loadBytes(file));
  const work = (): ArimaFit | GarchFit =>
    model === 'arima' ? autoArima(returns) : fitGarch(returns, { backcast: 'exponential' });
  return { answer: [work().logLikelihood], work };
}

async function* onM3(model: 'arima' | 'ets', effort: Effort, scratch: string): AsyncGenerator<Comparison> {
  const some = readM3().filter((_, i) => i % STRIDE === 0);
  if (some.length === 0) return;
  const file = join(scratch, 'm3.json');
  writeFileSync(file, JSON.stringify(some));
  for (const environment of ['sf', 'r'] as const) {
    const work = `${some.length} series of M3`;
    // The peers take up to a minute a round.
    yield againstPeer(
      { work, task: 'm3', environment, parameters: { file, model }, tolerance: 0.06 },
      { ...effort, rounds: 1 },
    );
  }
}

async function* onReturns(
  model: 'arima' | 'garch',
  peer: Pick<PeerBenchmark, 'environment' | 'tolerance'>,
  effort: Effort,
  scratch: string,
): AsyncGenerator<Comparison> {
  const source = join(dataFolder, 'thesis/GS.csv');
  if (!existsSync(source)) return;
  const [{ values }] = (await read([source])).series;
  // The arch package asks for percents.
  const unit = model === 'garch' ? 100 : 1;
  const returns = values.subarray(1).map((value, row) => unit * Math.log(value / values[row]));
  const parameters = { file: saveArray(scratch, 'returns', returns), model };
  yield againstPeer(
    { work: `${returns.length} returns of GS`, task: 'returns', parameters, ...peer },
    effort,
  );
}

export const arima: Row = {
  target: '20× statsforecast on M3, and 10× R on GS',
  async *measure(effort, scratch) {
    yield* onM3('arima', effort, scratch);
    // The two searches end at different orders, whose likelihoods are close.
    yield* onReturns('arima', { environment: 'r', tolerance: 0.002 }, effort, scratch);
  },
};

export const ets: Row = {
  target: '3× statsforecast',
  measure: (effort, scratch) => onM3('ets', effort, scratch),
};

export const garch: Row = {
  target: '5× arch',
  measure: (effort, scratch) => onReturns('garch', { environment: 'arch', tolerance: 1e-6 }, effort, scratch),
};
