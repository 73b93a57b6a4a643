import type { FeatureName, Options } from 'tapecast';

/** One fit, tested a day ahead on the last fifth of the rows. */
export const SPLIT = {
  horizons: ['1d'],
  from: '2019-09-01',
  refit: 'never',
  skipInputTest: true,
} satisfies Options;

export const INDICATORS: FeatureName[] = ['technical', 'fourier'];

export interface Training {
  units: number;
  seeds: number;
  epochs: number;
}

export const trainingOf = (quick: boolean): Training => ({ units: 50, seeds: 1, epochs: quick ? 8 : 100 });
