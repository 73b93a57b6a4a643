// SheetJS makes a cell for each one that a range names, and takes a sheet that is cut short for an empty one.
import { limits } from '@tapecast/engine';
import { assertWithin } from './cell-table.ts';
import type { Files } from './zip.ts';

const textOf = (bytes?: Buffer): string => bytes?.toString('latin1') ?? '';

export const isOpenDocument = (files: Files): boolean =>
  textOf(files.mimetype).includes('opendocument.spreadsheet');

export const isWorkbook = (files: Files): boolean =>
  'xl/workbook.xml' in files || 'xl/workbook.bin' in files || isOpenDocument(files);

/** OpenDocument packs equal rows and cells into one, with a count. Those without a value cost nothing. */
function repeatedBytes(xml: string): number {
  let [rows, total] = [1, 0];
  for (const [tag, kind] of xml.matchAll(/<(?:\w+:)?table-(row|cell)(?:\s[^<>]*)?>/g)) {
    const count = Math.abs(Number(/-repeated=["']([^"']*)/.exec(tag)?.[1] ?? 1));
    if (kind === 'row') rows = count;
    else if (!tag.endsWith('/>')) total += rows * count * tag.length;
  }
  return total;
}

/** Up to the end of its cells. Links and merges, which name ranges, come after. */
function cellsOnly(sheet: Buffer): Buffer {
  const end = sheet.lastIndexOf('sheetData>');
  if (end < 0) return sheet;
  if (!/<\/[\w:]*$/.test(sheet.toString('latin1', Math.max(end - 50, 0), end)))
    throw new Error('a sheet has no end');
  return sheet.subarray(0, end + 'sheetData>'.length);
}

/** What the library is given of a zipped workbook. */
export function checkedFiles(files: Files, source: string): [name: string, content: Buffer][] {
  if (isOpenDocument(files)) {
    if (textOf(files['META-INF/manifest.xml']).includes('encryption-data')) throw new Error('encrypted');
    const bytes = repeatedBytes(textOf(files['content.xml']));
    assertWithin(source, bytes, limits.documentBytes, 'bytes once unpacked');
  }
  return (
    Object.entries(files)
      // A sheet's relations lead to its charts and comments.
      .filter(([name]) => !name.includes('sheets/_rels/'))
      .map(([name, bytes]) => [name, /worksheets\/.*\.xml$/.test(name) ? cellsOnly(bytes) : bytes])
  );
}
