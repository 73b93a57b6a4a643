import { parseOptions, TapecastError, type Data, type Finding } from '@tapecast/engine';
import type { Sheet } from './formats/grid.ts';
import { readSchema, type ReadOptions, type ReadSettings } from './options.ts';
import { joinParts, type RawSeries } from './series/raw.ts';
import { tidySeries } from './series/tidy.ts';
import { documentsOf, listSources, type Document, type Source } from './sources.ts';
import { layoutOf, type Layout } from './table/layout.ts';
import { readTable } from './table/table.ts';
import { columnNamed } from './table/vocabulary.ts';

function layoutIn(sheet: Sheet, settings: ReadSettings): Layout[] {
  for (const grid of sheet) {
    const layout = layoutOf(grid, settings);
    if (layout) return [layout];
  }
  return [];
}

function chosenSheets(sheets: Sheet[], source: string, asked?: string): Sheet[] {
  const names = sheets.flatMap(([grid]: (Sheet[0] | undefined)[]) => grid?.sheet ?? []);
  if (asked === undefined || names.length === 0) return sheets;
  const index = columnNamed(names, asked);
  if (index !== undefined) return [sheets[index]];
  throw new TapecastError(
    'bad-option',
    `--sheet: ${source} has no sheet "${asked}". The choices are: ${names.join(', ')}.`,
  );
}

async function readDocument(document: Document, settings: ReadSettings, seen: Seen): Promise<RawSeries[]> {
  const { source, name, inFolder } = document;
  const sheets = await document.open().catch((error: unknown) => {
    if (inFolder && error instanceof TapecastError && error.message === `${source} is empty.`) return [];
    throw error;
  });
  const layouts = chosenSheets(sheets, source, settings.sheet).flatMap((sheet) => layoutIn(sheet, settings));
  if (layouts.length === 0 && !inFolder) {
    throw new TapecastError(
      'bad-input',
      `${source} has no rows with a date and a value. Dates can be written like 2024-01-31, 31/01/2024, Jan 31 2024, 202401 or 2024-Q1; ` +
        'if they are spreadsheet numbers, name their column with --date-column.',
    );
  }
  if (layouts.length === 0)
    seen.findings.push({ kind: 'unused', message: `Skipped ${source}: it is no dated table.` });
  const series: RawSeries[] = [];
  for (const layout of layouts) {
    const stem = layouts.length > 1 ? (layout.grid.sheet ?? layout.grid.stem) : layout.grid.stem;
    const table = await readTable({ ...layout, grid: { ...layout.grid, stem } }, settings);
    const only = new Set(table.series.map((raw) => raw.name));
    series.push(...table.series);
    seen.findings.push(
      ...table.findings.map((finding) => ({
        ...finding,
        series: only.size === 1 && !inFolder ? (name ?? [...only][0]) : undefined,
      })),
    );
    seen.headers.push(layout.header.names);
  }
  const several = series.some((raw) => raw.name !== series[0].name) || inFolder;
  return name === undefined
    ? series
    : series.map((raw) => ({ ...raw, name: several ? `${name}.${raw.name}` : name }));
}

interface Seen {
  findings: Finding[];
  headers: string[][];
}

/** A misspelt column would otherwise leave the default in force without a word. */
function assertColumnsExist({ dateColumn, valueColumn }: ReadSettings, { headers }: Seen): void {
  for (const [flag, name] of [
    ['--date-column', dateColumn],
    ['--value-column', valueColumn],
  ] as const) {
    if (
      name === undefined ||
      headers.some(
        (names) =>
          columnNamed(names, name) !== undefined ||
          (flag === '--value-column' && Number(name) <= names.length),
      )
    )
      continue;
    const choices = [...new Set(headers.flat())].filter(Boolean).slice(0, 50);
    throw new TapecastError(
      'bad-option',
      `${flag}: no file has a column "${name}". The choices are: ${choices.join(', ')}.`,
    );
  }
}

/**
 * Reads dated tables from files, folders, stdin or memory. Parts of a series that share its name are joined.
 * Where a file could be read in two ways, the error has the code `ambiguous` and names the option that settles it.
 *
 * @example
 * const data = await read(['GS.csv', 'VIX=vix.xlsx', { name: 'rate', dates, values }]);
 */
export async function read(sources: Source | readonly Source[], options: ReadOptions = {}): Promise<Data> {
  const settings = parseOptions(readSchema, options);
  const seen: Seen = { findings: [], headers: [] };
  const parts = new Map<string, RawSeries[]>();
  let firstNames: string[] | undefined;
  for (const source of listSources(sources)) {
    for (const document of await documentsOf(source)) {
      const found = await readDocument(document, settings, seen);
      for (const raw of found) parts.set(raw.name, [...(parts.get(raw.name) ?? []), raw]);
      if (found.length > 0) firstNames ??= [...parts.keys()];
    }
  }
  assertColumnsExist(settings, seen);
  const tidied = [...parts.values()].map((raws) => tidySeries(joinParts(raws)));
  const series = tidied.flatMap((one) => one.series ?? []);
  const findings = [...seen.findings, ...tidied.flatMap((one) => one.findings)];
  const ofFirstFile = series.filter(({ name }) => firstNames?.includes(name));
  if (ofFirstFile.length === 0) {
    const reason = firstNames
      ? `${firstNames.slice(0, 5).join(', ')} has dates but no values`
      : 'There is no dated table to read';
    throw new TapecastError(
      'bad-input',
      `${reason}.${
        firstNames
          ? ''
          : findings
              .slice(0, 5)
              .map(({ message }) => ` ${message}`)
              .join('')
      }`,
    );
  }
  return { series, defaultTarget: ofFirstFile.length === 1 ? ofFirstFile[0].name : undefined, findings };
}
