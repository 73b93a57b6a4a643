import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { BacktestResult } from 'tapecast';
import { assertAgreement, faster, type Comparison, type Measure } from './comparison.ts';
import { peerCommand, type Command } from './peers.ts';
import { timeCommand } from './timed.ts';

/** A backtest of ours that the peer repeats. It trains each network for just as many epochs as ours took. */
export interface Repeated {
  /** The target's first. */
  files: string[];
  /** Whether the other files are inputs. */
  inputs: boolean;
  /** The LSTM's options. */
  lstm: object;
  result: BacktestResult;
}

/** From here on every fold has enough rows for a network. */
export const FIRST_CUTOFF = '2005-01-01';

/** Pinball loss at longer horizons rests on too few outcomes for two random starts to agree within 1%. */
const LONGEST_COMPARED = 21;

function runOf({ result: { fits, target }, ...run }: Repeated): object {
  const folds = [...new Set(fits.map(({ cutoff }) => cutoff))].map((cutoff) => ({
    cutoff,
    epochs: fits.filter((fit) => fit.cutoff === cutoff).map(({ figures }) => figures.epochs),
  }));
  return { ...run, folds, last: target.last };
}

/** By horizon, the peer's pinball loss over ours, averaged over the runs. */
function lossRatios(runs: Repeated[], theirs: (number | null)[][]): number[] {
  return runs[0].result.horizons.map(({ rows }, index) => {
    const ratios = runs.flatMap(({ result }, run) => {
      // The model's scores come before the baselines'.
      const ours = result.scores.find(({ horizon }) => horizon === rows);
      return (theirs[run][index] ?? NaN) / (ours?.interval?.loss ?? NaN) || [];
    });
    return ratios.reduce((sum, ratio) => sum + ratio, 0) / ratios.length;
  });
}

/** Alternates our command with the same backtests in pandas and PyTorch. `repeated` is called only if those are installed. */
export async function againstWholeJobPeer(
  { work, command, first }: { work: string; command: Command; first: Measure },
  repeated: () => Promise<Repeated[]>,
  rounds: number,
  scratch: string,
): Promise<Comparison> {
  const schedule = join(scratch, 'schedule.json');
  const peer = peerCommand('job', 'whole_job', [schedule]);
  const best: Comparison = { work, ours: { ms: first.ms, peakMb: first.peakMb } };
  if (!peer) return best;
  const runs = await repeated();
  const horizons = runs[0].result.horizons.map(({ rows }) => rows);
  writeFileSync(
    schedule,
    JSON.stringify({ processes: availableParallelism(), horizons, runs: runs.map(runOf) }),
  );
  for (let round = 0; round < rounds; round++) {
    const { output, ...theirs } = timeCommand(peer);
    const ratios = lossRatios(runs, output as (number | null)[][]);
    const compared = ratios.filter((_, i) => horizons[i] <= LONGEST_COMPARED);
    assertAgreement(
      'the ratio of the pinball losses',
      compared.map(() => 1),
      compared,
      0.01,
    );
    const { ms, peakMb } = timeCommand(command);
    best.ours = faster(best.ours, { ms, peakMb });
    best.peer = faster(best.peer, { ...theirs, name: 'pandas, PyTorch' });
    best.note = `its pinball loss / ours: ${ratios.map((ratio) => ratio.toFixed(3)).join(', ')}`;
  }
  return best;
}
