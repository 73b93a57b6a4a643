import { DAY, MINUTE } from '@tapecast/engine';
import type { FileMetaData } from 'hyparquet';
import { cellOf, type Cell } from '../cells/cell.ts';
import { parseTime } from '../cells/times.ts';
import { HOUR, offsetsOf } from '../cells/zones.ts';
import { arrowZones } from './arrow-zones.ts';

type Converter = (value: unknown) => Cell;

interface PandasMetadata {
  columns?: { field_name: string; numpy_type?: string; metadata: { timezone?: string } | null }[];
}

/** Parquet keeps moments in UTC. The zone that the writer notes beside them gives a daily bar its own day. */
function zonedCells(zone: string): Converter {
  if (zone === 'UTC') return (value) => cellOf(value);
  const offsetAt = /^[+-]/.test(zone) ? () => parseTime(`00:00Z${zone}`)?.offset ?? 0 : offsetsOf(zone);
  // Asking is slow, so it is done once a week, and for each moment only in a week when the clocks change.
  const weeks = new Map<number, number>();
  const offsetOfWeek = (week: number): number => {
    if (!weeks.has(week)) weeks.set(week, offsetAt(week * 7 * DAY));
    return weeks.get(week) ?? 0;
  };
  let [period, offset] = [NaN, 0];
  return (value) => {
    if (!(value instanceof Date) || !(Math.abs(value.getTime()) < 8e15)) return cellOf(value);
    const time = value.getTime();
    // Clocks change on the half hour at the most.
    if (period !== (period = Math.floor(time / (30 * MINUTE)))) {
      const week = Math.floor(time / (7 * DAY));
      offset = offsetOfWeek(week) === offsetOfWeek(week + 1) ? offsetOfWeek(week) : offsetAt(time);
    }
    return { clock: time + offset, offset };
  };
}

const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const WEEKDAYS = 'SUN MON TUE WED THU FRI SAT'.split(' ');

/** pandas counts periods from 1970. The anchor is the last month of a fiscal year, or the last day of a week. */
function periodClock(unit: string, anchor = unit === 'W' ? 'SUN' : 'DEC'): (count: number) => number {
  const months = ({ M: 1, Q: 3, Y: 12, A: 12 } as Partial<Record<string, number>>)[unit];
  if (months) return (count) => Date.UTC(1970, count * months + MONTHS.indexOf(anchor) - 11);
  if (unit === 'W') return (count) => (7 * count + WEEKDAYS.indexOf(anchor) - 4) * DAY;
  if (unit === 'B') return (count) => (count + 2 * Math.floor((count + 3) / 5)) * DAY;
  const lengths = { d: DAY, h: HOUR, min: MINUTE, t: MINUTE, s: 1000 };
  const length = (lengths as Partial<Record<string, number>>)[unit.toLowerCase()] ?? NaN;
  return (count) => count * length;
}

/** A period of an unknown length stays text, so that it is not taken for a day's number. */
function periodCells(unit: string, anchor?: string): Converter {
  const clockOf = periodClock(unit, anchor);
  return (value) => {
    if (value === null || value === undefined) return null;
    const clock = clockOf(Number(value));
    return Number.isNaN(new Date(clock).getTime()) ? `${unit} period` : { clock, offset: NaN };
  };
}

/** For each of these columns, what makes cells of its values. */
export function convertersOf(names: string[], { schema, key_value_metadata }: FileMetaData): Converter[] {
  const noted = (wanted: string): string | undefined =>
    key_value_metadata?.find(({ key }) => key === wanted)?.value;
  const pandas = JSON.parse(noted('pandas') ?? '{}') as PandasMetadata;
  const arrow = noted('ARROW:schema');
  let zones: ReturnType<typeof arrowZones> | undefined;
  return names.map((name) => {
    const { numpy_type: dtype = '', metadata } =
      pandas.columns?.find((column) => column.field_name === name) ?? {};
    const period = /^period\[\d*(\w+)(?:-(\w+))?/.exec(dtype);
    if (period) return periodCells(period[1], period.at(2));
    const { type, logical_type: logical } = schema.find((column) => column.name === name) ?? {};
    const isUtc = type === 'INT96' || (logical?.type === 'TIMESTAMP' && logical.isAdjustedToUTC);
    const arrowZone = isUtc && arrow ? (zones ??= arrowZones(arrow)).get(name) : undefined;
    const zone = arrowZone ?? metadata?.timezone ?? (isUtc && arrowZone !== null ? 'UTC' : undefined);
    return zone ? zonedCells(zone) : (value) => cellOf(value, NaN);
  });
}
