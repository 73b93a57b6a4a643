import type { Feature } from '../core/feature.ts';

const levelOf = (of: Feature['of']): Feature => ({
  of,
  about: `${of === 'target' ? '' : 'NAME.'}value is the series' own value.`,
  compute: ({ values }) => ({ value: values }),
});

export const level = levelOf('every');
/** The input of a network that is trained on the level. */
export const targetLevel = levelOf('target');
export const inputLevels = levelOf('inputs');
