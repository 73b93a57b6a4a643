import { unlessRefused } from '../error.ts';
import { onScoringScale } from '../scoring/losses.ts';
import type { Track, TrackForecast } from '../scoring/track.ts';
import { finite } from '../statistics/finite.ts';
import { HI80, LO80 } from '../statistics/quantiles.ts';
import { archTest, type ArchTestResult } from './arch-test.ts';
import { ljungBox, type LjungBoxResult } from './ljung-box.ts';

const FEWEST_ERRORS = 20;

/** A test is null if the errors are too few, or do not vary. */
export interface ErrorDiagnosis {
  /** How many do not overlap. Those that do would always seem to have a memory. */
  errors: number;
  memory: LjungBoxResult | null;
  clusters: ArchTestResult | null;
  /** Whether `clusters` is of the errors over the width of their 80% range. */
  scaled: boolean;
}

/** Whether a forecast left a pattern in its errors or in their sizes. */
export function diagnoseErrors(track: Track, { value, quantiles }: TrackForecast): ErrorDiagnosis {
  const [outcomes, forecasts] = [track.y, value].map((values) => onScoringScale(track, values));
  const bounds = quantiles && [LO80, HI80].map((level) => onScoringScale(track, quantiles[level]));
  const count = Math.ceil(outcomes.length / track.horizon);
  const [errors, sizes] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0, row = 0; i < count; i++, row += track.horizon) {
    errors[i] = outcomes[row] - forecasts[row];
    sizes[i] = bounds ? errors[i] / (bounds[1][row] - bounds[0][row]) : errors[i];
  }
  const tested = <Result>(values: Float64Array, test: (sample: Float64Array) => Result): Result | null =>
    count < FEWEST_ERRORS ? null : (unlessRefused(() => test(finite(values))) ?? null);
  return {
    errors: count,
    memory: tested(errors, (sample) => ljungBox(sample, { robust: true })),
    clusters: tested(sizes, archTest),
    scaled: bounds !== null,
  };
}
