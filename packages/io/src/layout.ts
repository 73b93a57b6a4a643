import { barColumns } from '@tapecast/engine';

export type Field = 'values' | 'close' | (typeof barColumns)[number];

/** Which column holds each field of a series. `close` is there only beside an adjusted close. */
export interface SeriesColumns {
  /** Undefined if the header does not name it. */
  name?: string;
  fields: Partial<Record<Field, number>> & { values: number };
}

const plain = (header: string): string => header.toLowerCase().replace(/[^a-z]/g, '');

/** A price file is one series; in any other, each named column is one. */
export function seriesColumns(header: string[], dateColumn: number): SeriesColumns[] {
  const find = (...names: string[]): number | undefined => {
    const index = header.findIndex((name) => names.includes(plain(name)));
    return index < 0 ? undefined : index;
  };
  const [adjusted, close] = [find('adjclose', 'adjustedclose'), find('close')];
  const values = adjusted ?? close;
  if (values !== undefined) {
    const bars = Object.fromEntries(barColumns.map((name) => [name, find(name)]));
    return [{ fields: { ...bars, values, close: adjusted === undefined ? undefined : close } }];
  }
  const columns = [...header.keys()].filter((index) => index !== dateColumn && header[index] !== '');
  const isGeneric = (name: string): boolean =>
    columns.length === 1 && ['value', 'price', 'y'].includes(plain(name));
  return columns.map((index) => ({
    name: isGeneric(header[index]) ? undefined : header[index],
    fields: { values: index },
  }));
}
