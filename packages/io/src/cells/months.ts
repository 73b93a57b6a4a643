import { plain, spellings } from './words.ts';

const ENGLISH = 'january february march april may june july august september october november december'.split(
  ' ',
);
const LANGUAGES = ['de', 'fr', 'es', 'it', 'pt', 'nl', 'pl', 'sv', 'da', 'tr', 'ru'];

let foreign: Map<string, number> | undefined;

function foreignMonths(): Map<string, number> {
  const months = new Map([['mrz', 3]]);
  for (const language of LANGUAGES) {
    for (const month of ['long', 'short'] as const) {
      // With a day, for the languages that then inflect the month.
      for (const format of [{ month }, { month, day: 'numeric' as const }]) {
        const formatter = new Intl.DateTimeFormat(language, { ...format, timeZone: 'UTC' });
        for (let index = 0; index < 12; index++) {
          const name =
            formatter.formatToParts(Date.UTC(2001, index)).find(({ type }) => type === 'month')?.value ?? '';
          for (const spelling of spellings(name)) if (!months.has(spelling)) months.set(spelling, index + 1);
        }
      }
    }
  }
  return months;
}

/** From 1 to 12, for a month's name or its usual short form. */
export function monthNamed(word: string): number | undefined {
  const name = plain(word);
  const english = name.length < 3 ? -1 : ENGLISH.findIndex((month) => month.startsWith(name));
  return english >= 0 ? english + 1 : (foreign ??= foreignMonths()).get(name);
}
