import type { NetworkShape } from '@tapecast/native';

/** The sizes that the data decide. A window's outputs are [horizon][width]. */
export interface NetworkSizes {
  inputs: number;
  horizons: number[];
  width: number;
}

/** A network as export needs it: our own, or a TensorFlow.js topology and the tensors that its weights fill. */
export type Body =
  | { shape: NetworkShape }
  | { topology: { class_name: string; config: object }; tensors: { name: string; shape: number[] }[] };

/** A weight on one column of the table, `lag` rows before the cutoff. */
export interface Term {
  column: number;
  lag: number;
  weight: number;
}

/** constant + Σ weight · output + Σ weight · expLinear(rate · output) + the window's terms, for one horizon. */
export interface Formula {
  constant: number;
  outputs: { index: number; weight: number }[];
  stretches?: { index: number; rate: number; weight: number }[];
  window?: Term[];
}

/** How a head's outputs become forecasts, in a form that another library's layers can hold. */
export interface Readout {
  /** Of the values that each horizon gets. */
  names: string[];
  /** What they are, and what is left to do with them. */
  meaning: string;
  /** [horizon][value] */
  formulas: Formula[][];
  sigmoid?: boolean;
  /** By horizon, if `meaning` speaks of them. */
  trends?: number[];
}

/** All that another library needs to run a fitted network. */
export interface ExportSpec extends NetworkSizes {
  lookback: number;
  body: Body;
  weights: Float32Array;
  readout: Readout | { inexpressible: string };
}
