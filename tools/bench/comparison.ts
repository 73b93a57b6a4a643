export interface Measure {
  ms: number;
  peakMb: number;
}

/** One piece of work, timed on both sides. */
export interface Comparison {
  work: string;
  ours: Measure;
  /** Undefined if the peer is not installed. */
  peer?: Measure & { name: string };
  /** Whether the work has no peer at all. */
  alone?: boolean;
  note?: string;
}

export interface Effort {
  /** Times that the two sides alternate. */
  rounds: number;
  /** How long a side repeats its work in each round. */
  sliceMs: number;
  /** Whether work that takes minutes is cut down, only to see that it runs. */
  quick?: boolean;
}

export interface Row {
  target: string;
  /** Yields nothing if its data are missing. */
  measure(effort: Effort, scratch: string): AsyncGenerator<Comparison>;
}

export const ratioOf = ({ ours, peer }: Comparison): number | null => (peer ? peer.ms / ours.ms : null);

export const faster = <Side extends Measure>(best: Side | undefined, next: Side): Side =>
  best && best.ms <= next.ms ? best : next;

export function assertAgreement(work: string, ours: number[], peers: number[], tolerance: number): void {
  const differs = (value: number, i: number): boolean =>
    !(Math.abs(value - peers[i]) <= tolerance * Math.max(Math.abs(value), 1));
  if (ours.length === 0 || ours.length !== peers.length || ours.some(differs)) {
    throw new Error(
      `The two sides disagree on ${work}:\n  ours ${ours.join(' ')}\n  peer ${peers.join(' ')}`,
    );
  }
}
