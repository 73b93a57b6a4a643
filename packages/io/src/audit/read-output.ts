import { TapecastError, type ScriptOutput } from '@tapecast/engine';
import { decode, sheetsOf } from '../formats/sheets.ts';
import type { ReadSettings } from '../options.ts';
import { readColumns } from '../table/columns.ts';

/** The table that a user's script wrote, in any format that `read` takes. */
export async function readOutput(
  bytes: Uint8Array,
  source: string,
  settings: ReadSettings,
): Promise<ScriptOutput> {
  if (/\[\d+ rows x \d+ columns\]\s*$/.test(decode(bytes.subarray(-200))))
    throw new TapecastError(
      'bad-input',
      `${source} is pandas' shortened view of a table, where df.to_csv() gives all of it.`,
    );
  const { layout, clock, utc, times, numbers, labels, groups } = await readColumns(
    await sheetsOf(bytes, source, settings.encoding),
    source,
    settings,
  );
  const { names, instruments } = layout.header;
  const nameOf = (column: number): string => {
    const place = column + (layout.positional ? 0 : 1);
    const name = [instruments?.[column], names[column]].filter(Boolean).join('.') || `column ${place}`;
    return instruments || !names[column] || names.indexOf(names[column]) === column
      ? name
      : `${name}.${place}`;
  };
  const columns: ScriptOutput['columns'] = new Map();
  for (const column of names.keys()) {
    const text = column === layout.idColumn ? undefined : labels.get(column);
    const values =
      numbers.get(column) ?? (text && Array.from(times, (_, row) => text.labels[text.codes[row]]));
    if (values) columns.set(nameOf(column), values);
  }
  const series = new Array<string>(times.length).fill('');
  // A text column that happens to part the rows of one run need not do so in the next.
  if (layout.idColumn !== undefined)
    for (const { name = '', rows } of groups) for (const row of rows) series[row] = name;
  const unread = layout.numberColumns.filter((column) => !numbers.has(column)).map(nameOf);
  return { clock, utc, times, series, columns, unread };
}
