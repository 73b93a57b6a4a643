import { isWrittenDate } from '../cells/written-dates.ts';

/** What a web service's reply says of the longer result that it may be a page of. */
export interface Paging {
  /** Of the whole result. */
  rows?: number;
  pages?: number;
  /** This page's number, or its first row's. */
  position?: number;
  hasNext: boolean;
}

/** Keys in lower case and without punctuation, the most telling first. */
const KEYS = {
  rows: [/^total(count|results|records|items|elements|rows|entries)$/],
  /** These could also be a sum, or count something else. */
  total: [/^total$/],
  count: [/^count$/],
  pages: [/^(total|num)?pages$/, /^(pagecount|lastpage)$/],
  position: [/^(offset|skip)$/, /^(current)?page(number)?$/],
  size: [/^(limit|perpage|pagesize|prev(ious)?)$/],
  hasNext: [
    /^has(more|next)(pages?|data|results)?$/,
    /^(odata)?next(page)?(ur[il]|link|token|cursor|cursorid|offset)?$|^continuationtoken$/,
  ],
};

/** From the fields that stand around a table of so many rows. */
export function pagingOf(fields: [key: string, value: unknown][], held: number): Paging | undefined {
  const plain = fields.map(([key, value]) => ({ key: key.toLowerCase().replace(/[^a-z]/g, ''), value }));
  const valuesOf = (patterns: RegExp[]): unknown[] =>
    patterns.flatMap((pattern) => plain.filter(({ key }) => pattern.test(key)).map(({ value }) => value));
  const countOf = (patterns: RegExp[]): number | undefined =>
    valuesOf(patterns)
      .filter((value) => /^\d+$/.test(String(value)))
      .map(Number)
      .at(0);
  // `next` can also be the date of the next release.
  const next = valuesOf(KEYS.hasNext).filter((value) => typeof value !== 'string' || !isWrittenDate(value));
  const [rows, pages, position] = [KEYS.rows, KEYS.pages, KEYS.position].map(countOf);
  if ((rows ?? pages ?? position) === undefined && next.length + valuesOf(KEYS.size).length === 0)
    return undefined;
  // FRED's count is of the whole, and Polygon's of the page.
  const count = countOf(KEYS.count) ?? 0;
  return {
    rows: rows ?? countOf(KEYS.total) ?? (count > held ? count : undefined),
    pages,
    position,
    hasNext: Boolean(next[0]),
  };
}
