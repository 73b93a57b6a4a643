import type { FeatureName, Options, Span, StepName } from 'tapecast';

export const TARGET = 'SP500';

export const SPANS: { span: Span; rows: number }[] = [
  { span: '1w', rows: 5 },
  { span: '1m', rows: 21 },
  { span: '1y', rows: 252 },
];

/** What `select` and `backtest` share. */
interface Pipeline extends Pick<Options, 'target' | 'inputs' | 'exclude' | 'fill'> {
  features: FeatureName[];
  steps: StepName[];
}

export interface Design {
  pipeline: Pipeline;
  /** The lookbacks of the published networks, each of which is also a horizon. */
  spans: typeof SPANS;
  training: { epochs: number; batch: number; seeds: number };
  /** Of the test that runs through 2008. */
  refit: Options['refit'];
}

/** One fit on the rows before 2018. */
export const SPLIT = { from: '2018-01-01', refit: 'never', skipInputTest: true } satisfies Options;

export const ON_LEVEL = { learn: 'level', scaler: 'standard', skip: false } as const;

const QUICK_INPUTS = ['BAA10Y', 'DEXUSEU', 'MORTGAGE30US', 'TEDRATE', 'UNRATE'];
/** The test file has these two beyond the 67, from 2018 on. */
const LATE_INPUTS = ['SOFR', 'SOFRVOL'];

export const designOf = (quick: boolean): Design => ({
  pipeline: {
    target: TARGET,
    ...(quick ? { inputs: QUICK_INPUTS } : { exclude: LATE_INPUTS }),
    fill: 'interpolate',
    features: ['bank'],
    steps: ['deseason', 'detrend', 'funnel'],
  },
  spans: quick ? SPANS.slice(0, 1) : SPANS,
  training: { epochs: quick ? 4 : 100, batch: 72, seeds: 1 },
  refit: quick ? 'never' : '2y',
});
