// Bytes that do not fit the encoding all become U+FFFD, so two names can come out as one.
import { TapecastError } from '@tapecast/engine';
import { textOf } from './cells/cell.ts';
import { decode, type Opener } from './formats/sheets.ts';
import { cleanName } from './table/header.ts';
import type { Layout } from './table/layout.ts';

/** A name that lost letters, and the bytes that it was written with in one file. */
export interface Spelling {
  name: string;
  bytes: string;
  source: string;
}

const LOST = '\ufffd';
/** The encoding that gives each byte past ASCII a character of its own, whose low half is that byte. */
const VERBATIM = 'x-user-defined';
const HIGH_BYTES = /[\uf780-\uf7ff]+/g;

const spliced = (sources: string, name: string): TapecastError =>
  new TapecastError(
    'ambiguous',
    `${sources}: different names all read as "${name}", since their letters are in another encoding. Say which with \`encoding\`, such as windows-1251 or shift_jis.`,
  );

/** For each text that cells are read as, their bytes past ASCII; for the rows above a table's body and for the rest. */
async function cellsAsWritten(
  open: Opener,
  { cellTable: { delimiter }, firstRow }: Layout,
  encoding?: string,
): Promise<Record<'header' | 'body', Map<string, Set<string>>>> {
  const cells = { header: new Set<string>(), body: new Set<string>() };
  for (const cellTable of (await open(VERBATIM)).flat()) {
    if (cellTable.delimiter !== delimiter) continue;
    let line = 0;
    for (const batch of cellTable.batches())
      for (const row of batch) {
        const found = line++ < firstRow ? cells.header : cells.body;
        for (const cell of row) if (typeof cell === 'string' && cell.search(HIGH_BYTES) >= 0) found.add(cell);
      }
  }
  const byText = (found: Set<string>): Map<string, Set<string>> => {
    const texts = new Map<string, Set<string>>();
    for (const cell of found) {
      const text = cleanName(decode(Buffer.from(cell, 'latin1'), encoding));
      if (text.includes(LOST))
        texts.set(text, (texts.get(text) ?? new Set<string>()).add(String(cell.match(HIGH_BYTES))));
    }
    return texts;
  };
  return { header: byText(cells.header), body: byText(cells.body) };
}

/** Whether a column of text that lost letters was to tell apart the rows of one date. */
function lostItsLabels({ sample, textColumns, vintageColumn }: Layout, dates: Float64Array[]): boolean {
  return (
    vintageColumn === undefined &&
    sample.some((row) => textColumns.some((column) => textOf(row[column]).includes(LOST))) &&
    dates.some((clocks) => new Set(clocks).size < 0.8 * clocks.length)
  );
}

/** Refuses a file whose series were spliced. `assertSpelledAlike` does the same across files, from what this returns. */
export async function spellingsOf(
  open: Opener,
  layout: Layout,
  series: { name: string; clocks: Float64Array }[],
  encoding?: string,
): Promise<Spelling[]> {
  const { source } = layout.cellTable;
  const names = [...new Set(series.map(({ name }) => name))].filter((name) => name.includes(LOST));
  const isMixed = lostItsLabels(
    layout,
    series.map(({ clocks }) => clocks),
  );
  if (names.length === 0 && !isMixed) return [];
  const { header, body } = await cellsAsWritten(open, layout, encoding);
  // A series' name joins its labels with dots, and may be cut from a header such as GS.Close.
  const isIn = (name: string, text: string): boolean => `.${name}.`.includes(`.${text}.`);
  for (const [text, ways] of body)
    if (ways.size > 1 && (isMixed || names.some((name) => isIn(name, text)))) throw spliced(source, text);
  return names.map((name) => {
    const labels = [...body].filter(([text]) => isIn(name, text));
    const columns = [...header].filter(
      ([text]) => isIn(name, text) || (text.includes(name) && layout.header.names.includes(text)),
    );
    const ways = (labels.length > 0 ? labels : columns).flatMap(([, bytes]) => [...bytes]);
    return { name, source, bytes: [...new Set(ways)].sort().join(' ') };
  });
}

export function assertSpelledAlike(spellings: Spelling[]): void {
  const firsts = new Map<string, Spelling>();
  for (const spelling of spellings) {
    const first = firsts.get(spelling.name) ?? spelling;
    if (first.bytes !== spelling.bytes) throw spliced(`${first.source} and ${spelling.source}`, first.name);
    firsts.set(spelling.name, first);
  }
}
