import { describe, expect, it } from 'vitest';
import { applySaved } from '../../src/index.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { closesOf, FAULTS, pickerOf, scaled, tradedSeries } from '../faults.ts';
import { fitInline, numbersUpTo, runInline } from '../inline.ts';
import { marketNoise, months, noise } from '../synthetic.ts';

const ROWS = 1100;
const options = { horizons: [5], from: '2002-01-01', refit: '1y' };
const widthOf = ({ forecasts: [{ lo95, hi95 }] }) => Math.log(hi95 / lo95);
const skillsOf = ({ scores: [{ point, interval }] }) => [point.skill, interval.skill];

describe.each(Object.keys(FAULTS))('a %s of random size, at a random row', (fault) => {
  it.each([1, 2, 3, 4])(
    'is reported, and leaves the range and the skill much as they were (seed %d)',
    (seed) => {
      const pick = pickerOf(`${fault} ${seed}`.length * 100 + seed);
      const bars = tradedSeries(ROWS, seed);
      const clean = seed % 2 === 0 && !['low', 'high'].includes(fault) ? closesOf(bars) : bars;
      // Half of the faults lie in the last weeks, where they could do most harm.
      const row = ROWS - 6 - pick([0, 3, 10, 25, 200, 450, 700]);
      const [before, after] = [clean, FAULTS[fault](clean, row, pick)].map((one) =>
        runInline([one], options),
      );
      // A gap also takes away the rows that the range would have followed.
      const most = fault === 'gap' ? 1.6 : 1.15;
      expect(Math.abs(Math.log(widthOf(after) / widthOf(before)))).toBeLessThan(Math.log(most));
      skillsOf(after).forEach((skill, i) =>
        expect(Math.abs(skill - skillsOf(before)[i])).toBeLessThan(fault === 'gap' ? 0.08 : 0.03),
      );
      expect(Math.abs(Math.log(after.forecasts[0].value / after.target.lastValue))).toBeLessThan(0.02);
      expect(after.findings.length).toBeGreaterThan(before.findings.length);
    },
  );
});

describe('with a fault on or next to the cut, every earlier forecast stays the same to the bit', () => {
  const clean = tradedSeries(800, 5);
  const foldStart = clean.times.findIndex((time) => time >= Date.UTC(2003, 0));
  const settings = { ...options, horizons: [1, 5], models: ['auto', 'theta'] };

  it.each(
    Object.keys(FAULTS).flatMap((fault) => [
      [fault, 'bars', foldStart],
      [fault, 'closes', fault === 'close' ? foldStart : 700],
    ]),
  )('for a %s in %s', (fault, columns, at) => {
    const spoiled = FAULTS[fault](
      columns === 'bars' ? clean : closesOf(clean),
      at,
      pickerOf(at + fault.length),
    );
    const row = spoiled.times.indexOf(clean.times[at]);
    const whole = runInline([spoiled], settings);
    for (const rows of [row, row + 1, row + 2, row + 4]) {
      const cut = runInline([sliceSeries(spoiled, 0, rows)], settings);
      expect(numbersUpTo(cut, Infinity)).toEqual(numbersUpTo(whole, cut.predictions.times.length));
    }
  });

  it('for a tick in an input', () => {
    const input = { ...scaled(closesOf(tradedSeries(800, 6)), 1.6, 700), name: 'B' };
    const [whole, cut] = [800, 702].map((rows) =>
      runInline([sliceSeries(clean, 0, rows), sliceSeries(input, 0, rows - Number(rows < 800))], {
        ...options,
        models: ['ridge'],
      }),
    );
    expect(numbersUpTo(cut, Infinity)).toEqual(numbersUpTo(whole, cut.predictions.times.length));
  });
});

describe('a last row that leaps', () => {
  const clean = closesOf(tradedSeries(ROWS, 1));
  const usual = widthOf(runInline([clean], options));
  const ending = (factor) => runInline([scaled(clean, factor, ROWS - 1)], options);

  it.each([100, 0.25])('by a round factor of %d is forecast from, with at most twice the range', (factor) => {
    const result = ending(factor);
    expect(result.findings[0].kind).toBe('undecided');
    expect(result.forecasts[0].value / result.target.lastValue).toBeCloseTo(1, 1);
    expect(widthOf(result)).toBeLessThan(2 * usual);
  });

  it('to zero is not forecast from', () => {
    expect(ending(0).forecasts[0].value / clean.values.at(-2)).toBeCloseTo(1, 1);
  });

  it('as a crash does widens the range at once, but only so far', () => {
    const [crash, collapse] = [0.72, 0.07].map((factor) => widthOf(ending(factor)));
    expect(crash).toBeGreaterThan(2 * usual);
    expect(collapse).toBeLessThan(1.5 * crash);
  });
});

it('counts a fall by half that came with heavy trading', () => {
  const percents = marketNoise(ROWS, 1).with(ROWS - 1, 100 * Math.log(0.5));
  const [calm, crashed] = [tradedSeries(ROWS, 1), tradedSeries(ROWS, 1, percents)].map((one) =>
    runInline([one], options),
  );
  expect(crashed.findings).toEqual([]);
  expect(widthOf(crashed)).toBeGreaterThan(2 * widthOf(calm));
});

it('scores no outcome that spans a suspect change, and counts them aloud', () => {
  const clean = tradedSeries(ROWS, 2);
  const [before, after] = [clean, scaled(clean, 4, 0, 900)].map((one) => runInline([one], options));
  expect(after.scores.map(({ outcomes }) => outcomes)).toEqual(
    before.scores.map(({ outcomes }) => outcomes - 5),
  );
  expect(after.notes).toContainEqual(expect.stringMatching(/^5 outcomes span a change that was set aside/));
  expect(after.details[0].trading.buyAndHold.totalReturn).toBeCloseTo(
    before.details[0].trading.buyAndHold.totalReturn,
    9,
  );
});

it.each([
  ['misprint', (series) => scaled(series, 10, 230)],
  ['change of units', (series) => scaled(series, 1000, 230, Infinity)],
])('sets aside a %s in monthly rows', (_, spoil) => {
  let level = 100;
  const clean = {
    name: 'A',
    times: months(240),
    values: noise(240, 1).map((shock) => (level *= 1.003 + shock / 100)),
  };
  const [before, after] = [clean, spoil(clean)].map((one) => runInline([one], { horizons: [3] }));
  expect(widthOf(after) / widthOf(before)).toBeCloseTo(1, 0.5);
  expect(after.forecasts[0].value / after.target.lastValue).toBeCloseTo(
    before.forecasts[0].value / before.target.lastValue,
    2,
  );
});

it('keeps a peak that comes every year', () => {
  const values = noise(120, 1).map((shock, row) => 100 + shock + (row % 12 === 11 ? 150 : 0));
  const { findings, forecasts } = runInline([{ name: 'A', times: months(120), values }], { horizons: [12] });
  expect([findings, Math.round(forecasts[0].value / 10)]).toEqual([[], 25]);
});

it('lets a saved model forecast across a split and a tick in its newer rows', () => {
  const clean = tradedSeries(ROWS, 3);
  const { model } = fitInline([sliceSeries(clean, 0, ROWS - 30)], options);
  const spoiled = scaled(scaled(clean, 0.1, ROWS - 20, Infinity), 0, ROWS - 8);
  const [before, after] = [clean, spoiled].map((one) => applySaved(model, { series: [one] }));
  expect(after.forecasts[0].value / before.forecasts[0].value).toBeCloseTo(0.1, 3);
  expect(widthOf(after) / widthOf(before)).toBeCloseTo(1, 1);
});
