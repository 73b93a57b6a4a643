import { expect, it } from 'vitest';
import { isoDate } from '../../src/series/dates.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { transformed } from '../../src/series/transform.ts';
import { forecastOf, numbersUpTo, runInline } from '../inline.ts';
import { barSeries, DAY, months, noise, weekdays } from '../synthetic.ts';

const target = { ...barSeries('A', 2000, 1), times: weekdays(2000, '2016-01-04') };
const monthly = { name: 'M', times: months(92, 2016), values: noise(92, 2) };
const MARCH = monthly.times.indexOf(Date.parse('2023-03-01'));
const run = (input, options) =>
  runInline([target, input], { horizons: [1], models: [{ model: 'lstm', seeds: 1, epochs: 3 }], ...options });

/** The first cutoff at which the two inputs give different forecasts. */
function firstDifference(one, other, options) {
  const [a, b] = [run(one, options), run(other, options)];
  const [lows, others] = [a, b].map((result) => forecastOf(result, 'lstm', 1).quantiles[1]);
  return isoDate(a.predictions.times[lows.findIndex((low, i) => low !== others[i])], false);
}

it.each(['last', 'mean', 'median', 'auto', 'interpolate', 'backward'])(
  'lets a value of March move no forecast before the end of May, filled by %s',
  (fill) => {
    expect(firstDifference(monthly, { ...monthly, values: monthly.values.with(MARCH, 9) }, { fill })).toBe(
      '2023-05-31',
    );
  },
);

/** Each month comes out on the 5th of the next, as `first`, and a month later is revised to `monthly`'s value. */
function withVintages(first) {
  const entries = [...monthly.times].flatMap((time, i) =>
    [first[i], monthly.values[i]].map((value, later) => [Date.UTC(2016, i + 1 + later, 5), time, value]),
  );
  const [known, times, values] = [0, 1, 2].map((part) =>
    Float64Array.from(
      entries.toSorted((a, b) => a[0] - b[0]),
      (entry) => entry[part],
    ),
  );
  return { ...monthly, revisions: { known, times, values } };
}
const flash = noise(92, 3);
const revised = withVintages(flash);

it('sees a value as it stood the day before', () => {
  const latest = (asOf, options) => run(revised, { asOf, models: ['naive'], ...options }).inputs[0].latest;
  expect(latest('2023-04-05')).toEqual({ date: '2023-02-01', value: flash[MARCH - 1] });
  expect(latest('2023-04-06')).toEqual({ date: '2023-03-01', value: flash[MARCH] });
  expect(latest('2023-05-15', { lags: { M: '45d' } })).toEqual({
    date: '2023-03-01',
    value: monthly.values[MARCH],
  });
});

it('lets a release or a revision move no forecast before its vintage', () => {
  const { revisions } = revised;
  const altered = revisions.values.map((value, i) =>
    revisions.times[i] === monthly.times[MARCH] && value === monthly.values[MARCH] ? 9 : value,
  );
  expect(firstDifference(revised, withVintages(flash.with(MARCH, 9)))).toBe('2023-04-06');
  expect(firstDifference(revised, { ...revised, revisions: { ...revisions, values: altered } })).toBe(
    '2023-05-08',
  );
  const cut = run(revised, { asOf: '2022-06-03' });
  expect(numbersUpTo(cut, Infinity)).toEqual(numbersUpTo(run(revised), cut.predictions.times.length));
});

it('takes the first vintage as revised data before its date, and says so', () => {
  const known = monthly.times.map(() => monthly.times.at(-1) + 40 * DAY);
  const late = run({ ...monthly, revisions: { known, times: monthly.times, values: monthly.values } });
  expect(numbersUpTo(late, Infinity)).toEqual(numbersUpTo(run(monthly), Infinity));
  expect(late.notes).toContainEqual(expect.stringContaining('saw the revised values'));
});

it("keeps the target's whole history beside an input that starts late or stops early", () => {
  const cutoffs = runInline([target], { models: ['naive'] }).predictions.times;
  const [late, early] = [run(sliceSeries(monthly, 85, 92)), run(sliceSeries(monthly, 0, 80))];
  expect([late.predictions.times, early.predictions.times]).toEqual([cutoffs, cutoffs]);
  expect(late.inputs).toMatchObject([{ used: false }]);
  expect(early.inputs).toMatchObject([{ used: true, latest: null }]);
});

it.each([
  [1, 16],
  [2, 12],
  [3, 10],
  [4, Math.log(16)],
  [5, Math.log(4)],
  [6, Math.log(2)],
  [7, 2],
])("applies FRED-MD's code %d", (transform, last) => {
  expect(transformed({ values: Float64Array.of(2, 4, 16), transform }).values[2]).toBeCloseTo(last, 12);
});
