import { groupsOf } from '@tapecast/engine';
import { isWrittenDate } from './cells/written-dates.ts';
import { areOneSeries } from './continuation.ts';
import type { RawSeries } from './series/raw.ts';

/** A series that no header names has the name of its sheet. */
export interface OnSheet {
  raw: RawSeries;
  sheet: string;
}

const YEARS = /(?<!\d)(FY ?)?(19|20)\d\d([-–](\d\d){1,2})?(?!\d)/;

/** What is left of "GS 2023", "2020-2024" or "Jan 2024" without its period. */
export const subjectOf = (sheet: string): string =>
  isWrittenDate(sheet) ? '' : sheet.replace(YEARS, '').replace(/^[\s_-]+|[\s_-]+$/g, '');

/** The names that it could take, from the one that most sheets share to the one that is its alone. */
function namesFor({ raw: { name }, sheet }: OnSheet, stem: string): string[] {
  if (name === sheet) return [subjectOf(sheet) || stem, sheet];
  return [name, [subjectOf(sheet), name].filter(Boolean).join('.'), `${sheet}.${name}`];
}

/** Sheets that continue one series give it one name. Other series of equal names are named by their sheets. */
export function namedBySheet(all: OnSheet[], stem: string): RawSeries[] {
  const names = new Map<OnSheet, string>();
  const settle = (some: OnSheet[], level: number): void => {
    const nameOf = (one: OnSheet): string => namesFor(one, stem).at(level) ?? '';
    for (const group of groupsOf(some, nameOf)) {
      const isOneSheet = group.every(({ sheet }) => sheet === group[0].sheet);
      if (!nameOf(group[0]) || (isOneSheet && group[0].raw.name === group[0].sheet)) continue;
      if (isOneSheet || areOneSeries(group.map(({ raw }) => raw)))
        for (const one of group) names.set(one, nameOf(one));
      else settle(group, level + 1);
    }
  };
  settle(all, 0);
  return all.map((one) => ({ ...one.raw, name: names.get(one) ?? one.raw.name }));
}
