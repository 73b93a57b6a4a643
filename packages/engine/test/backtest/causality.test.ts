import { describe, expect, it } from 'vitest';
import { rowsBefore } from '../../src/numeric/statistics/rows-before.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { numbersUpTo, runInline } from '../inline.ts';
import { barSeries, DAY, months, noise } from '../synthetic.ts';

const data = [
  barSeries('A', 2000, 1),
  barSeries('B', 2000, 2),
  { name: 'M', times: months(92), values: noise(92, 3) },
];

const cut = (series, time) => sliceSeries(series, 0, rowsBefore(series.times, time + DAY));

function scramble(series, time) {
  const scrambled = { ...series };
  for (const name of ['values', 'high', 'low'].filter((column) => series[column])) {
    const shocks = noise(series.times.length, name.length);
    scrambled[name] = series[name].map((value, i) =>
      series.times[i] > time ? 50 * Math.exp(shocks[i]) : value,
    );
  }
  return scrambled;
}

describe.each(['price', 'return', 'direction', 'volatility'])(
  'every earlier forecast of the %s stays the same to the bit',
  (predict) => {
    const whole = runInline(data, { predict });

    // A fold's first cutoff, the middle of a fold, and a fold's last cutoff.
    describe.each(predict === 'price' ? ['2005-01-03', '2006-05-17', '2006-12-29'] : ['2006-05-17'])(
      'after %s',
      (date) => {
        const time = Date.parse(date);
        const cutoffs = rowsBefore(whole.predictions.times, time) + 1;
        const expected = numbersUpTo(whole, cutoffs);

        it('when the input is cut', () => {
          expect(
            numbersUpTo(
              runInline(
                data.map((series) => cut(series, time)),
                { predict },
              ),
              Infinity,
            ),
          ).toEqual(expected);
        });

        it('when the input is scrambled', () => {
          const scrambled = runInline(
            data.map((series) => scramble(series, time)),
            { predict },
          );
          expect(numbersUpTo(scrambled, cutoffs)).toEqual(expected);
          expect(numbersUpTo(scrambled, cutoffs + 1)).not.toEqual(numbersUpTo(whole, cutoffs + 1));
        });

        it('under --as-of', () => {
          expect(numbersUpTo(runInline(data, { predict, asOf: date }), Infinity)).toEqual(expected);
        });
      },
    );
  },
);

it('keeps earlier forecasts when the series later falls below zero', () => {
  const { name, times, values } = data[0];
  const closes = { name, times, values };
  const fallen = { ...closes, values: data[0].values.map((value, i) => (i >= 1700 ? value - 500 : value)) };
  const [before, after] = [runInline([closes]), runInline([fallen])];
  const cutoffs = rowsBefore(before.predictions.times, fallen.times[1700]);
  expect(numbersUpTo(after, cutoffs)).toEqual(numbersUpTo(before, cutoffs));
  expect(after.folds).toBe(before.folds + 1);
});
