import { toMatrix } from '../../features/core/table.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { heldOutStart } from '../../series/outcomes.ts';
import type { PoolMember } from '../core/model.ts';
import type { Head, BatchLoss, Objective } from '../heads/head.ts';
import { centreShrinkage, type CentreShrinkage, type PooledShrinkage } from '../heads/shrinkage.ts';
import type { TrainingSet } from './train.ts';

/** An epoch of a large pool is a fresh sample of this many windows, so that training can stop between them. */
const MOST_IN_EPOCH = 100_000;
const MOST_HELD_OUT = 60_000;

/** The loss of cutoffs that count through all the series, from each series' own. */
function joined(losses: BatchLoss[], offsets: number[], owners: Int32Array): BatchLoss {
  const own = new Int32Array(1);
  return (outputs, cutoffs, gradients) => {
    const width = outputs.length / cutoffs.length;
    const [output, gradient] = [new Float32Array(width), new Float32Array(width)];
    let total = 0;
    for (let sample = 0, at = 0; sample < cutoffs.length; sample++, at += width) {
      const owner = owners[cutoffs[sample]];
      own[0] = cutoffs[sample] - offsets[owner];
      for (let i = 0; i < width; i++) output[i] = outputs[at + i];
      total += losses[owner](output, own, gradients && gradient);
      if (gradients) for (let i = 0; i < width; i++) gradients[at + i] = gradient[i] / cutoffs.length;
    }
    return total;
  };
}

interface PooledSeries {
  objective: Objective<unknown>;
  times: Float64Array;
  /** Where its rows start among all. */
  offset: number;
  /** Its own rows that are checked on. */
  heldOut: Int32Array;
}

/** `outputs` are those at every series' held-out cutoffs in turn. Series move together, so each block of dates is one cluster. */
function shrinkagesOf(all: PooledSeries[], outputs: Float32Array, horizons: number[]): CentreShrinkage[] {
  const width = outputs.length / all.reduce((sum, { heldOut }) => sum + heldOut.length, 0);
  let at = 0;
  const pairs = all.map(({ objective, heldOut }) =>
    objective.pairs?.(outputs.subarray(at, (at += width * heldOut.length)), heldOut),
  );
  if (!pairs.every((own) => own !== undefined)) return [];
  const longest = all.reduce((most, one) => (one.heldOut.length > most.heldOut.length ? one : most)).times;
  return horizons.map((horizon, index) => {
    const ofAll = (key: 'centres' | 'changes'): Float64Array =>
      Float64Array.from(pairs.flatMap((own) => [...own[index][key]]));
    const clusters = all.flatMap(({ times }, i) =>
      Array.from(pairs[i][index].cutoffs, (cutoff) =>
        Math.floor(rowsBefore(longest, times[cutoff]) / (2 * horizon - 1)),
      ),
    );
    return centreShrinkage(
      { centres: ofAll('centres'), changes: ofAll('changes') },
      horizon,
      Int32Array.from(clusters),
    );
  });
}

/** The series' rows end to end. No window reaches from one series into the next, since each starts at the row `first`. */
export function pooledTrainingSet(
  members: PoolMember[],
  head: Head,
  { inputs, horizons }: { inputs: number; horizons: number[] },
  first: number,
): TrainingSet & { shrinkageOf(heldOutOutputs: Float32Array): PooledShrinkage } {
  const owners = new Int32Array(members.reduce((sum, { count }) => sum + count, 0));
  const x = new Float32Array(owners.length * inputs);
  const fitting = new Int32Array(owners.length);
  const stride = Math.ceil((owners.length - heldOutStart(owners.length)) / MOST_HELD_OUT);
  let [offset, fitted] = [0, 0];
  const all = members.map((member, index): PooledSeries => {
    const { count, heldOutFrom } = member;
    const rows = member.make();
    x.set(toMatrix(rows.table, 0, count), offset * inputs);
    owners.fill(index, offset, offset + count);
    const heldOut: number[] = [];
    for (let row = first; row < count; row++) {
      if (row < heldOutFrom) fitting[fitted++] = offset + row;
      else if ((row + index) % stride === 0) heldOut.push(row);
    }
    offset += count;
    const objective = head.objective(rows, horizons, { heldOutFrom, candidates: 0, pooled: true });
    return { objective, times: rows.series.times, offset: offset - count, heldOut: Int32Array.from(heldOut) };
  });
  const lossOf = (kind: 'fitting' | 'heldOut'): BatchLoss =>
    joined(
      all.map(({ objective }) => objective[kind]),
      all.map((one) => one.offset),
      owners,
    );
  return {
    x,
    fitting: { cutoffs: fitting.subarray(0, fitted), loss: lossOf('fitting'), inEpoch: MOST_IN_EPOCH },
    heldOut: {
      cutoffs: Int32Array.from(all.flatMap((one) => Array.from(one.heldOut, (row) => one.offset + row))),
      loss: lossOf('heldOut'),
      decides: all.some(({ objective }) => objective.stopsEarly),
    },
    shrinkageOf: (outputs) => ({
      shrinkages: shrinkagesOf(all, outputs, horizons),
      rows: Math.max(...members.map(({ count }) => count)),
    }),
  };
}
