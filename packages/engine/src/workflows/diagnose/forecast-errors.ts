import { unlessRefused } from '../../numeric/error.ts';
import { finite } from '../../numeric/statistics/finite.ts';
import { INNER } from '../../scoring/distribution/distribution.ts';
import { onScoringScale } from '../../scoring/losses.ts';
import type { HorizonPredictions, ModelPredictions } from '../../scoring/predictions.ts';
import { archTest, type ArchTestResult } from '../../stats/diagnostics/arch-test.ts';
import { ljungBox, type LjungBoxResult } from '../../stats/diagnostics/ljung-box.ts';

const FEWEST_ERRORS = 20;

/** A test is null if the errors are too few, or do not vary. */
export interface ErrorDiagnosis {
  /** The number of non-overlapping errors. Overlapping ones are autocorrelated by construction. */
  errors: number;
  memory: LjungBoxResult | null;
  clusters: ArchTestResult | null;
  /** Whether `clusters` is of the errors over the width of the inner interval. */
  scaled: boolean;
}

/** Tests the forecast errors for autocorrelation and for ARCH effects. */
export function diagnoseErrors(
  predictions: HorizonPredictions,
  { value, quantiles }: ModelPredictions,
): ErrorDiagnosis {
  const [outcomes, forecasts] = [predictions.y, value].map((values) => onScoringScale(predictions, values));
  const bounds =
    quantiles && [INNER.lower, INNER.upper].map((k) => onScoringScale(predictions, quantiles[k]));
  const count = Math.ceil(outcomes.length / predictions.horizon);
  const [errors, scaledErrors] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0, row = 0; i < count; i++, row += predictions.horizon) {
    errors[i] = outcomes[row] - forecasts[row];
    scaledErrors[i] = bounds ? errors[i] / (bounds[1][row] - bounds[0][row]) : errors[i];
  }
  const tested = <Result>(values: Float64Array, test: (sample: Float64Array) => Result): Result | null =>
    count < FEWEST_ERRORS ? null : (unlessRefused(() => test(finite(values))) ?? null);
  return {
    errors: count,
    memory: tested(errors, (sample) => ljungBox(sample, { robust: true })),
    clusters: tested(scaledErrors, archTest),
    scaled: bounds !== null,
  };
}
