import { groupsOf, type Finding } from '@tapecast/engine';
import { areOneSeries } from './continuation.ts';
import type { Contents } from './document.ts';
import type { Paging } from './formats/paging.ts';
import type { RawSeries } from './series/raw.ts';

/** A JSON document, which may be one page of a longer reply. */
export interface Page {
  source: string;
  /** The name of a series that it does not name itself. */
  stem: string;
  /** The name that the user gave it. */
  name?: string;
  rows: number;
  tables: number;
  paging?: Paging;
}

type Paged = Contents & { page: Page };

const withoutNumber = (stem: string): string =>
  stem.replace(/[\s_.-]*(?:page|(?<![a-z])p|offset)?[\s_.=(-]*\d+\)?$/i, '');

/** The first page's stem, less its number if that is all that tells it from the others. */
function sharedStem(pages: Paged[]): string {
  const [first, ...others] = new Set(pages.map(({ page }) => page.stem));
  return (
    (others.length > 0 && withoutNumber(first) === withoutNumber(others[0]) && withoutNumber(first)) || first
  );
}

const seriesOf = ({ series, page }: Paged, stem: string): RawSeries[] =>
  series.map((raw) => (raw.name === page.stem ? { ...raw, name: stem } : raw));

function areOneReply(pages: Paged[]): boolean {
  if (pages.length === 1) return true;
  const positions = pages.flatMap(({ page }) => page.paging?.position ?? []);
  const isCounted = (pages[0].page.paging?.rows ?? pages[0].page.paging?.pages) !== undefined;
  const series = pages.flatMap((one) => seriesOf(one, ''));
  return (
    new Set(positions).size === positions.length &&
    (isCounted
      ? pages.every((one) => shortfall([one]))
      : pages.filter(({ page }) => !page.paging?.hasNext).length <= 1) &&
    groupsOf(series, ({ name }) => name).every(areOneSeries)
  );
}

/** What the pages of one reply lack, in words. */
function shortfall(all: Paged[]): string | undefined {
  const pages = all.map(({ page }) => page);
  const [rows, tables] = (['rows', 'tables'] as const).map((key) =>
    pages.reduce((sum, page) => sum + page[key], 0),
  );
  const whole = pages[0].paging;
  const [held, total, unit] =
    whole?.rows === undefined ? [tables, whole?.pages, 'pages'] : [rows, whole.rows, 'rows'];
  const count = (value: number): string => value.toLocaleString('en-US');
  if (total !== undefined && held < total)
    return `only ${count(held)} of the reply's ${count(total)} ${unit}`;
  const isOpen = total === undefined && pages.every(({ paging }) => paging?.hasNext);
  return isOpen ? `only ${count(rows)} rows, and the reply points to a next page` : undefined;
}

/** Counts tie pages together whatever their files are called. Without them, the names must differ only in a number. */
function repliesOf(pages: Paged[]): Paged[][] {
  const byName = ({ page, series }: Paged): string =>
    series.some(({ name }) => name === page.stem) ? withoutNumber(page.stem) : series[0].name;
  const byCounts = (one: Paged): string => {
    const { name, paging } = one.page;
    return JSON.stringify([name, paging?.pages ?? paging?.rows ?? byName(one)]);
  };
  return groupsOf(pages, byCounts)
    .flatMap((group) => (areOneReply(group) ? [group] : groupsOf(group, byName)))
    .flatMap((group) => (areOneReply(group) ? [group] : group.map((one) => [one])));
}

/** Gives the pages of one reply one name, and reports a reply that lacks some. */
export function withPagesJoined(documents: Contents[]): Contents[] {
  const joined = new Map<Contents, Contents>();
  for (const pages of repliesOf(documents.filter((one): one is Paged => one.page !== undefined))) {
    const stem = sharedStem(pages);
    const lack = shortfall(pages);
    const more = pages.length > 1 ? ` and ${pages.length - 1} more hold` : ' holds';
    const message = `${pages[0].page.source}${more} ${lack}. Fetch the other pages, and give them all together.`;
    for (const one of pages) {
      const findings = one.findings.map((finding): Finding =>
        finding.series === one.page.stem ? { ...finding, series: stem } : finding,
      );
      if (lack && one === pages[0]) findings.push({ kind: 'left-out', message });
      joined.set(one, { ...one, series: seriesOf(one, stem), findings });
    }
  }
  return documents.map((one) => joined.get(one) ?? one);
}
