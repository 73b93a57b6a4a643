/** What the page hands to its script. Every line ends at the last of the times. */
export interface ZoomData {
  /** In seconds. */
  times: number[];
  intraday: boolean;
  /** How many rows are in view at first. */
  closeRows: number;
  /** Of each line of a panel. The first is what happened. */
  pens: { label: string; colour: string }[];
  /** Whether what happened is a yes or a no, which no line should join. */
  binary: boolean;
  horizons: { caption: string; isShare: boolean; lines: (number | null)[][] }[][];
}
