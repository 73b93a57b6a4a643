import { followsNewYork, isNewYorkHoliday } from '../../series/closures.ts';
import { DAY, LONGEST_CLOSURE, weekday } from '../../series/dates.ts';

/** Why a trading day has no rows, as the count of `MissingValues` that it adds to. */
export type Absence = 'holidays' | 'possibleHolidays' | 'missing';

/** Before this, New York also closed for elections, paperwork and holidays that have since moved. */
const MODERN_CALENDAR = Date.UTC(1981, 0, 1);

/** When New York closed for storms, attacks and days of mourning. */
const SPECIAL_CLOSURES = new Set(
  `1985-09-27 1994-04-27 2001-09-11 2001-09-12 2001-09-13 2001-09-14 2004-06-11 2007-01-02 2012-10-29 2012-10-30
   2018-12-05 2025-01-09`
    .split(/\s+/)
    .map(Date.parse),
);

/** Columbus Day and Veterans Day, when the bond market closes but shares trade. */
function isBankHoliday(day: number): boolean {
  const date = new Date(day);
  const [month, ofMonth] = [date.getUTCMonth() + 1, date.getUTCDate()];
  if (month === 10) return weekday(day) === 1 && ofMonth >= 8 && ofMonth <= 14;
  return (
    month === 11 &&
    (ofMonth === 11 || (ofMonth === 10 && weekday(day) === 5) || (ofMonth === 12 && weekday(day) === 1))
  );
}

/** Classifies the trading days without rows between two days that have them. Only New York's holidays are known. */
export function closuresOf(
  times: Float64Array,
  weekdays: number[],
): (before: number, after: number) => Absence[] {
  const newYork = followsNewYork(times);
  return (before, after) => {
    const short = after - before <= LONGEST_CLOSURE;
    const absences: Absence[] = [];
    for (let day = before + DAY; day < after; day += DAY) {
      if (!weekdays.includes(weekday(day))) continue;
      const isKnown = newYork && day >= MODERN_CALENDAR && !isBankHoliday(day);
      if (newYork && (isNewYorkHoliday(day) || SPECIAL_CLOSURES.has(day))) absences.push('holidays');
      else absences.push(short && !isKnown ? 'possibleHolidays' : 'missing');
    }
    return absences;
  };
}
