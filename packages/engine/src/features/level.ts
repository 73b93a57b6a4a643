import type { Feature } from './feature.ts';

const levelOf = (of: Feature['of']): Feature => ({
  kind: 'feature',
  of,
  about: `${of === 'target' ? '' : 'NAME.'}value is the series' own value.`,
  compute: ({ values }) => ({ value: values }),
});

/** The raw values, for a network that learns the level. */
export const targetLevel = levelOf('target');
export const inputLevels = levelOf('inputs');
