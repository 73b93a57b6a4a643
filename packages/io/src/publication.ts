import { dayAfterEnd, type Series } from '@tapecast/engine';

/** Names that only McCracken and Ng's databases have. A copy of one often lacks its row of codes. */
const FRED_MD_NAMES =
  /^(CMRMTSPL|RETAIL|RSAFS|CLAIMS|AMDMNO|AMDMUO|BUSINV|ISRATIO|OILPRICE|UMCSENT|EXJPUS|EXUSUK|PCDG|PNFI)x$/;

/** Which of a file's series belong to FRED-MD or FRED-QD. A column that the user added at either end does not. */
function fredMdColumns(series: Series[]): boolean[] {
  if (series.some(({ transform }) => transform !== undefined))
    return series.map(({ transform }) => transform !== undefined);
  if (!series.some(({ name }) => FRED_MD_NAMES.test(name))) return [];
  const isKnown = ({ name }: Series): boolean => /^(RPI|GDPC1|[A-Z\d]{3,}x)$/.test(name);
  const [first, last] = [series.findIndex(isKnown), series.findLastIndex(isKnown)];
  return series.map((_, i) => i >= first && i <= last);
}

/** Marks each series with what its file tells of when it is published. `files` has the names of each file's series. */
export function markPublication(series: Series[], files: string[][]): void {
  const byName = new Map(series.map((one) => [one.name, one]));
  for (const names of files) {
    const own = [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
    if (own.length < 2) continue;
    const ends = own.map(dayAfterEnd);
    const fileEnd = ends.reduce((latest, end) => Math.max(latest, end));
    const isFredMd = fredMdColumns(own);
    own.forEach((one, i) => {
      if (fileEnd > Math.max(ends[i], one.fileEnd ?? -Infinity)) one.fileEnd = fileEnd;
      if (isFredMd[i]) one.fredMd = true;
    });
  }
}
