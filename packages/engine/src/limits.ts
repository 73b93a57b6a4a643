/** Input past one of these is refused at once. docs/cli.md lists them. */
export const limits = {
  fileBytes: 500e6,
  rows: 5e6,
  series: 5000,
  /** Rows of the target × series in use. */
  tableCells: 50e6,
  folds: 10_000,
  /** Cutoffs × horizons × fits that are averaged or compared. */
  forecasts: 20e6,
};
