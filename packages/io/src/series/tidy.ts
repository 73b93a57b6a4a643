import {
  barColumns,
  DAY,
  isIntraday,
  isoDate,
  pick,
  startOfDay,
  TapecastError,
  weekday,
  type Finding,
  type Series,
} from '@tapecast/engine';
import { inTimeOrder, type RawSeries } from './raw.ts';

/**
 * Whether the stamps are the start of the next day, as a midnight in Asia is in UTC, or a currency's 17:00 in New York:
 * they come late in the day, and on Sundays but never Fridays, or always on a month's last day but not at a close.
 */
function startNextDay(clocks: Float64Array, offsets: Float64Array): boolean {
  if (
    !clocks.every(
      (clock, row) =>
        offsets[row] <= 0 && clock - startOfDay(clock) >= (11 / 24) * DAY && clock % (DAY / 96) === 0,
    )
  )
    return false;
  const days = new Set(clocks.map(weekday));
  return days.has(0) && (!days.has(5) || clocks.every((clock) => new Date(clock + DAY).getUTCDate() === 1));
}

/** Intraday rows with an offset move to UTC. A daily bar keeps its own calendar day, whatever its time and offset. */
export function timesOf(
  { clocks, offsets }: Pick<RawSeries, 'clocks' | 'offsets'>,
  rows: Int32Array,
): { times: Float64Array; utc?: true } {
  // Vintages and overlapping files repeat their dates.
  const ordered = pick(clocks, inTimeOrder(rows, clocks));
  let count = 1;
  for (let i = 1; i < ordered.length; i++) if (ordered[i] !== ordered[i - 1]) ordered[count++] = ordered[i];
  if (!isIntraday(ordered.subarray(0, count))) {
    const dayOffset = startNextDay(clocks, offsets) ? DAY : 0;
    return { times: clocks.map((clock) => startOfDay(clock) + dayOffset) };
  }
  return offsets.includes(NaN)
    ? { times: clocks }
    : { times: clocks.map((clock, row) => clock - offsets[row]), utc: true };
}

function rowsWithValues({ values, high }: RawSeries): Int32Array {
  // Vendors write a price of 0 for a day without trading.
  const zeroIsMissing = high !== undefined && !values.some((value) => value < 0);
  const rows = new Int32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++)
    if (Number.isFinite(values[row]) && !(zeroIsMissing && values[row] === 0)) rows[count++] = row;
  return rows.subarray(0, count);
}

/** Drops each row that is the same observation as the one before it, and refuses it if its value differs. */
function withoutRepeats(raw: RawSeries, rows: Int32Array, times: Float64Array): Int32Array {
  const { name, values, vintages, placeOf } = raw;
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const [row, last] = [rows[i], rows[Math.max(i - 1, 0)]];
    if (i === 0 || times[row] !== times[last] || (vintages && vintages[row] !== vintages[last]))
      kept[count++] = row;
    else if (values[row] !== values[last]) {
      throw new TapecastError(
        'bad-input',
        `${name} has two values for ${isoDate(times[row], times[row] % DAY !== 0)}: ${values[last]} (${placeOf(last)}) and ${values[row]} (${placeOf(row)}). ` +
          'Remove one, or if they are different series, name their files apart with NAME=file.',
      );
    }
  }
  return kept.subarray(0, count);
}

function withVintages(
  { name, values, vintages: known, placeOf }: RawSeries & { vintages: Float64Array },
  rows: Int32Array,
  times: Float64Array,
): Series {
  const undated = rows.find((row) => Number.isNaN(known[row]));
  if (undated !== undefined)
    throw new TapecastError(
      'bad-input',
      `${placeOf(undated)}: ${name} has vintages elsewhere, but none here. Name the files apart with NAME=file.`,
    );
  const changes = inTimeOrder(
    rows.filter(
      (row, i) => i === 0 || times[row] !== times[rows[i - 1]] || values[row] !== values[rows[i - 1]],
    ),
    known,
  );
  const latest = rows.filter((row, i) => i === rows.length - 1 || times[row] !== times[rows[i + 1]]);
  const revisions = {
    known: pick(known, changes).map(startOfDay),
    times: pick(times, changes),
    values: pick(values, changes),
  };
  return { name, times: pick(times, latest), values: pick(values, latest), revisions };
}

/** Sorts the rows and drops those without a value and exact repeats, counting them. No series if no row is left. */
export function tidySeries(raw: RawSeries): { series?: Series; findings: Finding[] } {
  const { name, vintages, adjusted, transform } = raw;
  const valued = rowsWithValues(raw);
  if (valued.length === 0)
    return { findings: [{ kind: 'unused', message: `${name} has no values, and was left out.` }] };
  const { times, utc } = timesOf(raw, valued);
  const ordered = vintages
    ? Int32Array.from(Array.from(valued).sort((a, b) => times[a] - times[b] || vintages[a] - vintages[b]))
    : inTimeOrder(valued, times);
  const rows = withoutRepeats(raw, ordered, times);

  const series = vintages
    ? withVintages({ ...raw, vintages }, rows, times)
    : { name, times: pick(times, rows), values: pick(raw.values, rows) };
  Object.assign(series, utc && { utc }, adjusted && { adjusted }, transform && { transform });
  for (const field of barColumns) if (raw[field] && !vintages) series[field] = pick(raw[field], rows);
  // A vintage is empty wherever the future was, which is no loss.
  const counts = [
    [vintages ? 0 : raw.values.length - valued.length, 'without a value'],
    [valued.length - rows.length, 'given twice'],
  ] as const;
  const reasons = counts
    .filter(([count]) => count > 0)
    .map(([count, reason]) => `${count.toLocaleString('en-US')} ${count === 1 ? 'row' : 'rows'} ${reason}`);
  return {
    series,
    findings:
      reasons.length > 0
        ? [{ series: name, kind: 'left-out', message: `${name}: left out ${reasons.join(' and ')}.` }]
        : [],
  };
}
