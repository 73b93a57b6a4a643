import { network, type Network } from '../../numeric/kernels/network.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { bridgedLevels, type Scale } from '../../series/scale.ts';
import { sharedByFolds } from '../../series/series.ts';
import type { Rows } from '../core/model.ts';
import {
  DISTANCES,
  HIGH,
  HIGH_TAIL,
  HORIZONS,
  LOG_VARIANCE,
  LOW,
  LOW_TAIL,
  OUTPUTS,
  PER_HORIZON,
} from './head.ts';
import { INPUTS, inputsOf, type Inputs } from './inputs.ts';
import { SHAPE, type WeightSet } from './vintages.ts';

/** What the network forecasts at one of its horizons, for the rows from `first` on. */
export interface Spread {
  first: number;
  variance: Float64Array;
  /** The four outer quantiles, about a median of zero. */
  bounds: Float64Array[];
}

/** The rows that a network reads before its first forecast, unless the series starts later. */
const WARM_UP = 128;
/** The outer quantile stays this far beyond the inner one, whatever the network says. */
const LEAST_TAIL = -0.35;

const networks = new WeakMap<Float32Array, Network>();

function networkOf(weights: Float32Array): Network {
  const net = networks.get(weights) ?? network({ ...SHAPE, weights });
  networks.set(weights, net);
  return net;
}

/** One vintage's run along a series from the row `first`. It goes only as far as it is asked, carrying its state. */
class Pass {
  private readonly chunks: { start: number; outputs: Float32Array }[] = [];
  private readonly spreads = new Map<number, Spread & { chunks: number }>();
  private readonly members: { net: Network; state: Float32Array }[];
  private readonly series: Inputs;
  private readonly first: number;
  private end: number;

  constructor(series: Inputs, { members }: WeightSet, first: number) {
    this.members = members.map(networkOf).map((net) => ({ net, state: net.initialState() }));
    this.series = series;
    this.first = this.end = first;
  }

  /** Of the horizon with this index, at least up to the row before `end`. */
  spreadUpTo(index: number, end: number): Spread {
    const { first, series, chunks } = this;
    while (this.end < end) this.advance(Math.min(end, this.end + 4096));
    const column = (): Float64Array => new Float64Array(series.variances.length - first);
    const spread = this.spreads.get(index) ?? {
      first,
      variance: column(),
      bounds: [0, 1, 2, 3].map(column),
      chunks: 0,
    };
    this.spreads.set(index, spread);
    for (const { start, outputs } of chunks.slice(spread.chunks))
      readHead(outputs, 1 / this.members.length, index, series.variances, start, spread);
    spread.chunks = chunks.length;
    return spread;
  }

  private advance(end: number): void {
    const x = this.series.inputs.subarray(this.end * INPUTS, end * INPUTS);
    const [outputs, ...others] = this.members.map(({ net, state }) =>
      net.predict(x, { steps: end - this.end }, state),
    );
    for (const other of others) addInto(outputs, other);
    this.chunks.push({ start: this.end, outputs });
    this.end = end;
  }
}

function addInto(sums: Float32Array, values: Float32Array): void {
  for (let i = 0; i < sums.length; i++) sums[i] += values[i];
}

/** `outputs` are the sums of the members', for the rows from `start` on. */
function readHead(
  outputs: Float32Array,
  share: number,
  index: number,
  variances: Float64Array,
  start: number,
  spread: Spread,
): void {
  const [lowest, low, high, highest] = spread.bounds;
  const [inner, outer] = DISTANCES;
  for (let at = index * PER_HORIZON, row = start; at < outputs.length; at += OUTPUTS, row++) {
    const i = row - spread.first;
    spread.variance[i] = HORIZONS[index] * variances[row] * Math.exp(share * outputs[at + LOG_VARIANCE]);
    const deviation = Math.sqrt(spread.variance[i]);
    const [below, above] = [Math.exp(share * outputs[at + LOW]), Math.exp(share * outputs[at + HIGH])];
    low[i] = -inner * deviation * below;
    high[i] = inner * deviation * above;
    lowest[i] = -outer * deviation * below * Math.exp(Math.max(share * outputs[at + LOW_TAIL], LEAST_TAIL));
    highest[i] = outer * deviation * above * Math.exp(Math.max(share * outputs[at + HIGH_TAIL], LEAST_TAIL));
  }
}

const passesOf = sharedByFolds((series, scale: Scale) => ({
  inputs: inputsOf(series, bridgedLevels(series, scale), scale),
  passes: new Map<WeightSet, Map<number, Pass>>(),
}));

/** A run of a series' rows, [start, end), with the spread that covers it. */
export interface Piece {
  start: number;
  end: number;
  spread: Spread;
}

/**
 * A vintage's forecasts of the rows [start, end). Those that it may forecast come from a pass that starts shortly before
 * them, so that a backtest reads each row about once. Earlier ones come from a pass over the whole series.
 */
export function piecesOf(
  { series, scale }: Rows,
  vintage: WeightSet,
  index: number,
  start: number,
  end: number,
): Piece[] {
  const { inputs, passes } = passesOf(series, scale);
  const own = passes.get(vintage) ?? new Map<number, Pass>();
  passes.set(vintage, own);
  const unseen = rowsBefore(series.times, vintage.end);
  const runs = [
    { first: 0, start, end: Math.min(end, unseen) },
    { first: Math.max(unseen - WARM_UP, 0), start: Math.max(start, unseen), end },
  ];
  return runs
    .filter((run) => run.start < run.end)
    .map(({ first, ...run }) => {
      const pass = own.get(first) ?? new Pass(inputs, vintage, first);
      own.set(first, pass);
      return { ...run, spread: pass.spreadUpTo(index, run.end) };
    });
}
