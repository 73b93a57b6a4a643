/** The residuals of centred values from their least-squares line, and its slope per row. */
export function detrended(centred: Float64Array): { residuals: Float64Array; slope: number } {
  const rows = centred.length;
  const middle = (rows - 1) / 2;
  let moment = 0;
  for (let row = 0; row < rows; row++) moment += (row - middle) * centred[row];
  const slope = (12 * moment) / (rows * (rows * rows - 1));
  const residuals = new Float64Array(rows);
  for (let row = 0; row < rows; row++) residuals[row] = centred[row] - slope * (row - middle);
  return { residuals, slope };
}
