import { barColumns, TapecastError } from '@tapecast/engine';
import type { Header } from './header.ts';
import { bestNamed, columnNamed, means, rankOf, type Meaning } from './vocabulary.ts';

/** The columns of one series. */
export interface Instrument extends Partial<Record<(typeof barColumns)[number], number>> {
  /** Undefined if the header does not name it. */
  name?: string;
  values: number;
  /** The close before adjustment, where `values` is the adjusted one. */
  close?: number;
  adjusted?: boolean;
}

const FIELDS: Meaning[] = ['adjusted', 'close', ...barColumns];
const isField = (name: string): boolean => FIELDS.some((meaning) => means(name, meaning));
const LETTERS: Partial<Record<string, string>> = { o: 'open', h: 'high', l: 'low', c: 'close', v: 'volume' };

/** Splits GS.Close, Close_GS and ('Close', 'GS') into the instrument and the field. */
function split(name: string): [instrument: string, field: string] {
  const tuple = /^\('(.*)', '(.*)'\)$/.exec(name);
  const cuts = tuple
    ? [[tuple[1], tuple[2]]]
    : [...name.matchAll(/[._ :-]+/g)].map((cut) => [
        name.slice(0, cut.index),
        name.slice(cut.index + cut[0].length),
      ]);
  if (!tuple && isField(name)) return ['', name];
  const [fieldLast, fieldFirst] = [
    cuts.find(([, after]) => isField(after)),
    cuts.findLast(([before]) => isField(before)),
  ];
  return fieldLast ? [fieldLast[0], fieldLast[1]] : fieldFirst ? [fieldFirst[1], fieldFirst[0]] : ['', name];
}

function instrumentOf(
  name: string,
  fields: string[],
  columns: number[],
  source: string,
): Instrument | undefined {
  const [adjusted, close] = [bestNamed(fields, 'adjusted', columns), bestNamed(fields, 'close', columns)];
  const values = adjusted ?? close;
  if (values === undefined) return undefined;
  const meaning = adjusted === undefined ? 'close' : 'adjusted';
  const rival = columns.find(
    (column) => column !== values && rankOf(fields[column], meaning) === rankOf(fields[values], meaning),
  );
  if (rival !== undefined) {
    throw new TapecastError(
      'ambiguous',
      `${source}: both "${fields[values]}" (column ${values + 1}) and "${fields[rival]}" (column ${rival + 1}) could be the price. Choose one with \`valueColumn\`, by its name or number.`,
    );
  }
  return {
    ...Object.fromEntries(barColumns.map((field) => [field, bestNamed(fields, field, columns)])),
    name: name || undefined,
    values,
    ...(adjusted === undefined ? {} : { adjusted: true, close }),
  };
}

export const columnsOf = (instrument: Instrument): number[] =>
  [instrument.values, instrument.close, ...barColumns.map((field) => instrument[field])].filter(
    (column) => column !== undefined,
  );

/** With the column that the user chose as its value. Bars go only with a closing price. */
function chosenInstrument(
  name: string,
  fields: string[],
  columns: number[],
  values: number,
  source: string,
): Instrument {
  const isAdjusted = (column: number): boolean => means(fields[column], 'adjusted');
  const isRival = (column: number): boolean =>
    column !== values && (isAdjusted(column) || (means(fields[column], 'close') && !isAdjusted(values)));
  const bars = instrumentOf(
    name,
    fields,
    columns.filter((column) => !isRival(column)),
    source,
  );
  return bars?.values === values ? bars : { name: name || undefined, values };
}

/** The instruments of a price table, by its header; none if it is not that of one. `asked` names the value. */
export function instrumentsByName(
  { names, instruments }: Header,
  columns: number[],
  source: string,
  asked?: string,
): Instrument[] {
  const byLetter = ['o', 'h', 'l', 'c'].every((letter) => names.includes(letter));
  const labels = names.map((name, column): [string, string] =>
    instruments ? [instruments[column], name] : split((byLetter && LETTERS[name]) || name),
  );
  const fields = labels.map(([, field]) => field);
  const groups = new Map<string, number[]>();
  for (const column of columns)
    groups.set(labels[column][0], [...(groups.get(labels[column][0]) ?? []), column]);

  const spelled = (column: number): string[] => [
    names[column],
    String(column + 1),
    ...(groups.has('') && !instruments ? [] : [fields[column]]),
  ];
  const chosen = [...groups].flatMap(([name, own]) => {
    const values = own.find((column) => columnNamed(spelled(column), asked) !== undefined);
    return values === undefined ? [] : [chosenInstrument(name, fields, own, values, source)];
  });
  if (chosen.length > 0) return chosen;
  const found = [...groups].flatMap(([name, own]) => instrumentOf(name, fields, own, source) ?? []);
  if (instruments) return found;

  // "Prev Close" and "Oil Price" are no instruments, and a lone "Price" among other series is one of them.
  const hasRange = ({ high, low }: Instrument): boolean => high !== undefined && low !== undefined;
  const hasMore = (instrument: Instrument): boolean =>
    columnsOf(instrument).length > 1 || instrument.adjusted === true;
  const unnamed = found.find(({ name }) => name === undefined);
  const alone =
    unnamed && columns.every((column) => column === unnamed.values || means(names[column], 'derived'));
  // CRSP's other columns hold letters among their numbers.
  const isCrsp = names.some((name) => means(name, 'crspId'));
  if (unnamed && (hasMore(unnamed) || alone || isCrsp)) return [unnamed];
  return found.some(hasRange) ? found.filter(hasMore) : [];
}
