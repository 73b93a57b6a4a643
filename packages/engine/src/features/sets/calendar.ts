import { DAY, dayOfMonth, shareOfYear, startOfDay, weekday } from '../../series/dates.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Feature } from '../core/feature.ts';

export const calendar: Feature = {
  of: 'target',
  about:
    'weekday counts from Sunday as 0. shareOfYear and shareOfDay run from 0 to 1. daysSinceRow is the gap to the row before.',
  compute: ({ times }, { spacing }) => ({
    weekday: times.map(weekday),
    dayOfMonth: times.map(dayOfMonth),
    month: times.map((time) => new Date(time).getUTCMonth() + 1),
    shareOfYear: times.map(shareOfYear),
    daysSinceRow: rowChanges(times).map((gap) => gap / DAY),
    ...(spacing.unit === 'millisecond' && {
      shareOfDay: times.map((time) => (time - startOfDay(time)) / DAY),
    }),
  }),
};
