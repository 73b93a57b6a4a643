import { expect, it } from 'vitest';
import { filled } from '../../../src/stats/classical/arima/gaps.ts';
import { native } from '../../../src/numeric/addon.ts';
import { createRandom } from '../../../src/numeric/random.ts';
import { gap } from '../../peers/seeded.ts';
import { noise } from '../../synthetic.ts';
import { atEveryLevel } from './levels.ts';
import { plainArima, plainConditional, plainEts, plainGarch } from './likelihood-oracles.ts';

const [CONDITIONAL, CHANDRASEKHAR, KALMAN] = [0, 1, 2];
const none = new Float64Array(0);
/** More than the widest vector holds. */
const SETS = 9;

function sumsOf(kernel, before, sets) {
  const sums = new Float64Array(2 * sets.length);
  native((addon) => addon[kernel](...before, Float64Array.from(sets.flat()), sums));
  return sums;
}
const nulled = (values) => values.map((value) => (Number.isNaN(value) ? null : value));
const withGaps = (values) => values.map((value, row) => (row > 14 && row % 11 < 2 ? NaN : value));

function arimaCase([p, d, q, P, D, Q, period], seed) {
  const random = createRandom(seed);
  const terms = (count, reach) =>
    Array.from({ length: count }, () => ((2 * random.uniform() - 1) * reach) / count);
  const model = { ar: terms(p, 0.9), ma: terms(q, 1), sar: terms(P, 0.7), sma: terms(Q, 1), d, D, period };
  const weight = random.normal();
  return { model, weight, set: [...model.ar, ...model.ma, ...model.sar, ...model.sma, weight] };
}

atEveryLevel('the likelihood kernels', () => {
  const [values, x] = [noise(60, 1), noise(60, 2)];

  it.each([
    [[0, 0, 0, 0, 0, 0, 1]],
    [[1, 0, 0, 0, 0, 0, 1]],
    [[0, 0, 2, 0, 0, 0, 1]],
    [[3, 0, 4, 0, 0, 0, 1]],
    [[5, 0, 1, 0, 0, 0, 1]],
    [[2, 0, 1, 1, 0, 2, 4]],
    [[3, 0, 3, 2, 0, 1, 2]],
  ])('give the exact and the conditional sums of the ARMA %j', (orders) => {
    const cases = Array.from({ length: SETS }, (_, seed) => arimaCase(orders, seed));
    const sums = (method) =>
      sumsOf(
        'arimaSums',
        [method, Int32Array.from(orders), values, x],
        cases.map(({ set }) => set),
      );
    const exact = cases.flatMap(
      ({ model, weight }) =>
        plainArima(
          model,
          values,
          x.map((value) => weight * value),
        ).sums,
    );
    expect(gap(sums(CHANDRASEKHAR), exact)).toBeLessThan(1e-11);
    expect(gap(sums(KALMAN), exact)).toBeLessThan(1e-11);
    const conditional = cases.flatMap(({ model, weight }) => [
      plainConditional(
        model,
        values.map((value, row) => value - weight * x[row]),
      ),
      0,
    ]);
    expect(gap(sums(CONDITIONAL), conditional)).toBeLessThan(1e-12);
  });

  it.each([
    [[2, 0, 1, 0, 0, 0, 1]],
    [[0, 1, 0, 0, 0, 0, 1]],
    [[1, 2, 2, 0, 0, 0, 1]],
    [[1, 1, 1, 1, 1, 1, 4]],
    [[0, 0, 0, 0, 2, 1, 7]],
  ])('filter the ARIMA %j across gaps, and forecast from each row', (orders) => {
    const gapped = withGaps(values);
    const { model, weight, set } = arimaCase(orders, 3);
    const shifts = x.map((value) => weight * value);
    const { means, variances, sums } = plainArima(model, gapped, shifts);
    const given = [Int32Array.from(orders), gapped, x];
    expect(gap(sumsOf('arimaSums', [KALMAN, ...given], [set]), sums)).toBeLessThan(1e-8);
    const { changes, gaps } = filled(gapped, model);
    const integrated = new Float64Array(2);
    const later = x.subarray(-changes.length);
    native((addon) =>
      addon.arimaSums(CHANDRASEKHAR, given[0], changes, later, Float64Array.from(set), integrated, gaps),
    );
    expect(gap(integrated, sums)).toBeLessThan(1e-8);
    const path = native((addon) =>
      addon.arimaFilter(...given, Float64Array.from(set), Int32Array.of(1, 9), 40),
    );
    expect(gap(path.subarray(0, 120), nulled([...means, ...variances]))).toBeLessThan(1e-8);
    const cut = plainArima(model, gapped.slice().fill(NaN, 44), shifts.slice().fill(0, 44)).means;
    expect(gap([path[123], path[143]], [cut[44], cut[52]])).toBeLessThan(1e-8);
  });

  it('keep the Kalman filter steady over many rows, with two differences and an ma root near the unit circle', () => {
    const changes = noise(5000, 3);
    const twice = new Float64Array(5002);
    changes.forEach((change, row) => (twice[row + 2] = change + 2 * twice[row + 1] - twice[row]));
    const set = [-1.5, -0.84, 0.83, -0.47, -0.82];
    const sums = (method, rows) =>
      sumsOf('arimaSums', [method, Int32Array.of(2, 2, 3, 0, 0, 0, 1), rows, none], [set]);
    expect(gap(sums(KALMAN, twice), [...sums(CHANDRASEKHAR, changes)])).toBeLessThan(1e-8);
  });

  it('give NaN for a set that is not stationary, and for it alone', () => {
    for (const method of [CHANDRASEKHAR, KALMAN]) {
      const sums = sumsOf(
        'arimaSums',
        [method, Int32Array.of(2, 0, 0, 0, 0, 0, 1), values, none],
        [
          [0.5, 0.6],
          [0.5, 0.4],
        ],
      );
      expect([...sums].map(Number.isNaN)).toEqual([true, true, false, false]);
    }
  });

  it.each([[[0, 0, 1]], [[0, 0, 4]], [[1, 0, 4]], [[1, 1, 4]]])(
    'smooth as Holt and Winters do, in the form %j',
    (form) => {
      const rows = withGaps(values.map((value, row) => 20 + row / 4 + value));
      const seasons = form[2] === 1 ? [0] : [0.1, -0.05, 0, -0.05].map((season) => season + form[1]);
      const sets = Array.from({ length: SETS }, (_, i) => [
        0.1 + i / 12,
        0.05,
        form[2] > 1 ? 0.1 : 0,
        1 - i / 50,
        19 + i,
        0.2,
        ...seasons,
      ]);
      const plain = sets.map((set) => plainEts(form, rows, set));
      expect(
        gap(
          sumsOf('etsSums', [Int32Array.from(form), rows], sets),
          plain.flatMap(({ sums }) => sums),
        ),
      ).toBeLessThan(1e-12);
      const path = native((addon) =>
        addon.etsFilter(Int32Array.from(form), rows, Float64Array.from(sets[0])),
      );
      expect(gap(path.subarray(0, 60), plain[0].predictions)).toBeLessThan(1e-12);
    },
  );

  it.each([0, 1])(
    'run GJR-GARCH, with Student errors if %d, over more rows than a product could hold',
    (student) => {
      const [form, rows] = [[2, student, 1e-4], noise(2000, 4).map((value) => value / 100)];
      const given = [Float64Array.from(form), rows, new Float64Array(2000).fill(1)];
      const sets = Array.from({ length: SETS }, (_, i) => [
        1e-5,
        0.02,
        i / 50,
        0.8,
        0.2,
        0.3,
        -0.1,
        i / 1000,
      ]);
      const plain = sets.map((set) => plainGarch(form, rows, set));
      expect(
        gap(
          sumsOf('garchSums', given, sets),
          plain.flatMap(({ sums }) => sums),
        ),
      ).toBeLessThan(1e-12);
      const path = native((addon) => addon.garchFilter(...given, Float64Array.from(sets[3])));
      expect(gap(path, [...plain[3].errors, ...plain[3].variances])).toBeLessThan(1e-15);
    },
  );

  it('name the argument that does not fit', () => {
    const orders = Int32Array.of(1, 1, 0, 0, 1, 0, 12);
    const [one, two] = [new Float64Array(1), new Float64Array(2)];
    const calls = {
      'sets must be 2 values long': (addon) => addon.arimaSums(1, orders, values, x, one, two),
      'regressors must be 0 values long': (addon) => addon.arimaSums(1, orders, values, two, one, two),
      'the length of values must be a whole number from 13': (addon) =>
        addon.arimaSums(2, orders, two, none, one, two),
      'the period must be': (addon) => addon.arimaSums(1, orders.with(6, 0), values, none, one, two),
      'each horizon must be': (addon) => addon.arimaFilter(orders, values, none, one, Int32Array.of(3, 2), 0),
      'first must be': (addon) => addon.arimaFilter(orders, values, none, one, Int32Array.of(1), 61),
      'set must be 10 values long': (addon) => addon.etsFilter(Int32Array.of(0, 0, 4), values, one),
      'q must be': (addon) => addon.garchFilter(Float64Array.of(-1, 0, 1), values, none, one),
    };
    for (const [message, call] of Object.entries(calls)) expect(() => native(call)).toThrow(message);
  });
});
