import { TARGETS, type Kind, type Predict, type Target } from '@tapecast/engine';

export type Labels = Target['labels'] & {
  /** Such as "the return", or nothing for the series' own value. */
  quantity?: string;
  /** The title of `pUp`. */
  chance: string;
  /** Whether outcomes are shown in percent, and not in the file's units. */
  isShare: boolean;
};

/** What is forecast and judged, and the two baselines that it must beat. */
export function labelsOf(predict: Predict, kind?: Kind): Labels {
  const { labels, isLevel, change, ofVariance } = TARGETS[predict];
  const usual = {
    ...labels,
    quantity: isLevel ? undefined : `the ${predict}`,
    chance: 'Chance of a rise',
    isShare: !isLevel,
  };
  if (kind !== 'return') return usual;
  // Returns may be fractions, percents or money, so they keep the file's units.
  if (ofVariance) return { ...usual, isShare: false, unit: " (a year, in the file's units)" };
  const ofGains = { ...usual, chance: 'Chance of a gain' };
  if (!change) return ofGains;
  return {
    ...ofGains,
    quantity: 'the sum',
    isShare: false,
    subject: 'sum',
    naive: 'a guess of zero',
    drift: 'the average so far',
  };
}

/** The kind of several series, if they have the same. */
export const commonKind = (series: { kind?: Kind }[]): Kind | undefined =>
  series.every(({ kind }) => kind === series[0].kind) ? series.at(0)?.kind : undefined;
