import type { Runs } from './runs.ts';

export interface Table {
  title: string;
  head: string[];
  rows: string[][];
}

export interface Line {
  label: string;
  points: [x: Date | number, y: number][];
}

/** Panels that share their lines' labels. The first line of each is what the others are measured against. */
export interface Chart {
  title: string;
  panels: { caption: string; lines: Line[] }[];
}

export interface Section {
  title: string;
  /** Sentences that are computed from the results. */
  findings: string[];
  tables: Table[];
  charts?: Chart[];
  /** The runs whose reports it rests on. */
  runs: string[];
}

export interface Study {
  title: string;
  about: string;
  /** Those that it reads, within the data folder. */
  files: string[];
  /** `quick` takes the same steps at a size that shows only that they work. */
  sections(runs: Runs, quick: boolean): AsyncGenerator<Section>;
}
