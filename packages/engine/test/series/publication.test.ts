import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { alignData } from '../../src/backtest/data/align-data.ts';
import { inputUse } from '../../src/backtest/inputs.ts';
import { alignedColumns } from '../../src/series/alignment.ts';
import { findingsOf } from '../../src/series/findings.ts';
import { inferredLag } from '../../src/series/lags.ts';
import { unfilled } from '../../src/series/unfill.ts';
import { DAY, months, noise, weekdays } from '../synthetic.ts';

const HOUR = DAY / 24;
const MONDAY = Date.UTC(2001, 0, 1);
const everyMonths = (step, lag) => ({
  start: (i) => Date.UTC(2001, step * i, 1),
  latest: (end) => lag(new Date(end).getUTCFullYear(), new Date(end).getUTCMonth()),
});
/** Each period's start, and the latest moment at which one that ends at `end` is published. */
const PERIODS = {
  hourly: { start: (i) => MONDAY + i * HOUR, latest: (end) => end },
  daily: { start: (i) => MONDAY + i * DAY, latest: (end) => end },
  weekly: { start: (i) => MONDAY + 7 * i * DAY, latest: (end) => end + 14 * DAY },
  monthly: everyMonths(1, (year, month) => Date.UTC(year, month + 2, 1)),
  quarterly: everyMonths(3, (year, month) => Date.UTC(year, month, 91)),
  yearly: everyMonths(12, (year) => Date.UTC(year + 1, 0, 1)),
};
const SPACINGS = Object.keys(PERIODS);

/** The periods that overlap [from, to). Each `end` is the moment after it. */
function periodsOf(spacing, dated, from, to) {
  const { start } = PERIODS[spacing];
  const periods = [];
  for (let i = 0; start(i) < to; i++) {
    const [first, end] = [start(i), start(i + 1)];
    if (end > from)
      periods.push({ first, end, date: dated === 'start' || spacing === 'hourly' ? first : end - DAY });
  }
  return periods;
}

const seriesOf = (name, times, values) => ({
  name,
  times: Float64Array.from(times),
  values: Float64Array.from(values),
});
const settings = { target: 'T', exclude: [], lags: {}, kind: 'level' };
const alignedWith = (target, input, more) =>
  alignData({ series: [target, input] }, { ...settings, ...more }).dataset;

it('shows a target of any spacing no input before it is published, and none much later', () => {
  const [spacing, dated] = [fc.constantFrom(...SPACINGS), fc.constantFrom('start', 'end')];
  const sample = fc.record({
    ...{ own: spacing, ownDated: dated, target: spacing, targetDated: dated },
    filledInto: fc.constantFrom(undefined, ...SPACINGS),
    onWeekdays: fc.boolean(),
    offset: fc.nat(400),
  });
  fc.assert(
    fc.property(sample, ({ own, ownDated, target, targetDated, filledInto, onWeekdays, offset }) => {
      const isFilled = filledInto !== undefined && SPACINGS.indexOf(filledInto) < SPACINGS.indexOf(own);
      const used = [own, target, isFilled ? filledInto : own];
      const length = Math.max(...used.map((name) => PERIODS[name].start(1) - MONDAY));
      fc.pre(length < 40 * DAY || !used.includes('hourly'));
      const from = MONDAY + offset * DAY;
      const to = from + 24 * Math.max(length, 2 * DAY);
      const periods = periodsOf(own, ownDated, from, to);
      const published = ({ end }) => PERIODS[own].latest(end);
      let input = seriesOf(
        'X',
        periods.map(({ date }) => date),
        periods.map(published),
      );
      if (isFilled) {
        const rows = periodsOf(filledInto, 'end', periods[0].date + 1, to)
          .map(({ date }) => date)
          .filter((date) => date >= periods[0].date)
          .filter((date) => !(onWeekdays && filledInto === 'daily' && new Date(date).getUTCDay() % 6 === 0));
        input = seriesOf(
          'X',
          rows,
          rows.map((row) => published(periods.findLast(({ date }) => date <= row))),
        );
      }
      const cutoffs = periodsOf(target, targetDated, from, to);
      const series = seriesOf(
        'T',
        cutoffs.map(({ date }) => date),
        noise(cutoffs.length, 1),
      );
      const seen = alignedColumns(alignedWith(series, input).inputs[0], ({ values }) => ({ values })).get(
        'values',
      );
      expect(cutoffs.filter(({ end }, row) => seen[row] > end)).toEqual([]);
      const row = Math.floor(0.75 * cutoffs.length);
      expect(cutoffs[row].end - seen[row]).toBeLessThan(2 * (PERIODS[own].start(1) - MONDAY) + 8 * DAY);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe('a column in daily rows', () => {
  const days = weekdays(1500, '2015-01-01');
  const monthly = noise(80, 2);
  const monthOf = (time) => 12 * (new Date(time).getUTCFullYear() - 2015) + new Date(time).getUTCMonth();
  const column = (valueAt) => seriesOf('X', days, Array.from(days, valueAt));

  it('has a row for each month that it was filled from, also where two were equal', () => {
    const values = monthly.map((value) => Math.round(value + 5));
    const found = unfilled(column((time) => values[monthOf(time)]));
    expect(found.times).toEqual(months(70, 2015).slice(0, found.times.length));
    expect(found.values).toEqual(values.slice(0, monthOf(days.at(-1)) + 1));
  });

  it('counts as monthly if its few changes all start a month, as a recession flag does', () => {
    const flag = column((time) => Number([7, 8, 9, 10, 44, 45].includes(monthOf(time))));
    expect(findingsOf([flag]).map(({ message }) => message)).toContainEqual(
      expect.stringContaining('counts as monthly'),
    );
  });

  it('holds nothing of the next month if it was interpolated', () => {
    const between = (values) => (time) => {
      const month = monthOf(time);
      const share = (time - Date.UTC(2015, month)) / (Date.UTC(2015, month + 1) - Date.UTC(2015, month));
      return values[month] + share * (values[month + 1] - values[month]);
    };
    const target = seriesOf('T', days, noise(1500, 3));
    for (const month of [29, 30, 31, 32, 33, 34]) {
      const [one, other] = [monthly, monthly.with(month, 9)].map((values) =>
        alignedColumns(alignedWith(target, column(between(values))).inputs[0], ({ values }) => ({
          values,
        })).get('values'),
      );
      expect(days[one.findIndex((value, row) => !Object.is(value, other[row]))]).toBeGreaterThanOrEqual(
        Date.UTC(2015, month + 3, 0),
      );
    }
  });

  const filled = (time) => monthly[monthOf(time)];
  const holes = noise(1500, 5);
  it.each([
    [
      'interpolated and rounded',
      (time) =>
        Number(
          (
            filled(time) +
            ((monthly[monthOf(time) + 1] - filled(time)) * (new Date(time).getUTCDate() - 1)) / 30.5
          ).toFixed(3),
        ),
    ],
    ['the change of a filled one', (time, row) => filled(time) - filled(days[Math.max(row - 1, 0)])],
    ['filled, with some cells set to zero', (time, row) => (holes[row] > 1.9 ? 0 : filled(time))],
  ])('counts as monthly if it is %s', (_, valueAt) => {
    expect(inferredLag(unfilled(column(valueAt))).lag).toBe('2m');
  });

  it('is taken as it is written under a lag of 0', () => {
    const { inputs } = alignedWith(seriesOf('T', days, noise(1500, 3)), column(filled), { lags: { X: 0 } });
    expect(inputUse(inputs[0], new Set()).latest.value).toBe(filled(days.at(-1)));
  });

  it('is not paired with a daily target for bearing a name of FRED-MD', () => {
    const target = { ...seriesOf('T', days, noise(1500, 3)), fredMd: true };
    expect(alignedWith(target, { ...column(filled), fredMd: true }).inputs[0].lag).toBe('2m');
  });

  it.each([
    ['a rate that is set every six weeks', (_, row) => Math.floor(row / 30) / 4],
    [
      'a price that seldom trades',
      (
        (moves) => (_, row) =>
          moves.subarray(0, row).filter((move) => move > 1).length
      )(noise(1500, 4)),
    ],
    ['a trend', (_, row) => 1.001 ** row],
  ])('stays daily if it is %s', (_, valueAt) => {
    expect(unfilled(column(valueAt)).times).toHaveLength(1500);
  });
});

it('leaves a series of one row as it is', () => {
  expect(unfilled(seriesOf('X', [0], [1])).times).toHaveLength(1);
});

describe('the end of a file', () => {
  const target = seriesOf('T', months(60, 2015), noise(60, 1));
  const stopping = (rows, more) => ({
    ...seriesOf('X', months(rows, 2015), noise(rows, 2)),
    fileEnd: Date.UTC(2020, 0),
    ...more,
  });
  const use = (dataset) => inputUse(dataset.inputs[0], new Set());

  it.each([
    [58, '2m', 'default'],
    [55, '6m', 'ragged-edge'],
    [30, '2m', 'default'],
  ])('gives a column that stops after %i of 60 months a lag of %s', (rows, lag, lagSource) => {
    expect(use(alignedWith(target, stopping(rows), { asOf: '2016-12-31' }))).toMatchObject({
      lag,
      lagSource,
    });
  });

  it.each([
    [60, '2017-06-01'],
    [58, '2017-04-01'],
  ])('shows a FRED-MD column of %i months with the target, less its ragged edge', (rows, date) => {
    const dataset = alignedWith({ ...target, fredMd: true }, stopping(rows, { fredMd: true }), {
      asOf: '2017-06-30',
    });
    expect(use(dataset)).toMatchObject({ lagSource: 'same-file', latest: { date } });
  });

  it('yields to a lag for every input, and that to a lag by name', () => {
    const lagWith = (lags) => use(alignedWith(target, stopping(55), { lags })).lag;
    expect([lagWith({ '*': 0 }), lagWith({ '*': 0, X: '3d' })]).toEqual([0, '3d']);
  });
});

it.each([
  ['a month that has not ended', months(40, 2018), '2020-03-30', {}, '2020-02-01'],
  ['no month that has', months(40, 2018), '2020-03-31', {}, '2020-03-01'],
  ['a month that is not out yet', months(40, 2018), '2020-04-03', { T: '7d' }, '2020-02-01'],
  ['a quarter that has not ended', months(40, 2015, 3), '2020-03-02', {}, '2019-10-01'],
  [
    'a week that has not ended',
    weekdays(200, '2020-01-06').filter((_, i) => i % 5 === 0),
    '2020-06-03',
    {},
    '2020-05-25',
  ],
])('drops %s as of a date', (_, times, asOf, lags, last) => {
  const series = [seriesOf('T', times, noise(times.length, 1))];
  expect(alignData({ series }, { ...settings, asOf, lags }).dataset.target.times.at(-1)).toBe(
    Date.parse(last),
  );
});
