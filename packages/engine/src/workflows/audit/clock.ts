import { DAY, isoDate } from '../../series/dates.ts';

/** What dates a table's rows. With `count` they are numbered, and each number is held as that many days. */
export type Clock = 'day' | 'time' | 'count';

export const dateOn = (clock: Clock, time: number): string =>
  clock === 'count' ? `row ${time / DAY}` : isoDate(time, clock === 'time');
