import { dayAfterEnd, type Series } from '@tapecast/engine';

/** Names that only McCracken and Ng's databases have. A copy of one often lacks its row of codes. */
const FRED_MD_NAMES =
  /^(CMRMTSPL|RETAIL|RSAFS|CLAIMS|AMDMNO|AMDMUO|BUSINV|ISRATIO|OILPRICE|UMCSENT|EXJPUS|EXUSUK|PCDG|PNFI)x$/;

/** Marks each series with what its file tells of when it is published. `files` has the names of each file's series. */
export function markPublication(series: Series[], files: string[][]): void {
  const byName = new Map(series.map((one) => [one.name, one]));
  for (const names of files) {
    const own = [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
    if (own.length < 2) continue;
    const ends = own.map(dayAfterEnd);
    const fileEnd = ends.reduce((latest, end) => Math.max(latest, end));
    const isFredMd = own.some(({ name, transform }) => transform !== undefined || FRED_MD_NAMES.test(name));
    own.forEach((one, i) => {
      if (fileEnd > Math.max(ends[i], one.fileEnd ?? -Infinity)) one.fileEnd = fileEnd;
      if (isFredMd) one.fredMd = true;
    });
  }
}
