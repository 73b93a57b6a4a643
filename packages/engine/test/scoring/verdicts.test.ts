import { expect, it } from 'vitest';
import { dieboldMariano } from '../../src/scoring/diebold-mariano.ts';
import { pinballs, qlikes } from '../../src/scoring/distribution/loss-functions.ts';
import { holm } from '../../src/scoring/holm.ts';
import { adjustedScores, unadjustedScores } from '../../src/scoring/score.ts';
import { noise } from '../synthetic.ts';

const squares = (count, at) => Float64Array.from({ length: count }, (_, i) => at(i + 1) ** 2);

// From R's forecast package: dm.test(a, b, h = h, alternative = "less")$p.value
it.each([
  [1, 2.73788840636e-5],
  [5, 0.00189974656721],
  [21, 0.0041743413603],
])("gives R's p-value at horizon %d", (horizon, p) => {
  const a = squares(120, (t) => Math.sin(0.7 * t) * (1 + Math.cos(0.13 * t)));
  const b = squares(120, (t) => 1.6 * Math.cos(1.1 * t) + 0.2 * Math.sin(0.05 * t));
  expect(dieboldMariano(a, b, horizon) / p).toBeCloseTo(1, 5);
});

it("gives R's p-value with Bartlett's weights where the variance is not positive", () => {
  const a = squares(60, (t) => 1 + 0.5 * (-1) ** t + 0.1 * Math.sin(t));
  expect(
    dieboldMariano(
      a,
      squares(60, () => 1.15),
      2,
    ),
  ).toBeCloseTo(0.0156799685085, 7);
});

it("adjusts p-values as R's p.adjust does", () => {
  expect(holm([0.01, 0.04, 0.03, 0.5])).toEqual([0.04, 0.09, 0.09, 0.5]);
});

it('works out pinball loss and QLIKE', () => {
  expect(
    pinballs(
      Float64Array.of(1),
      [-2, -1, 0, 2, 3].map((bound) => Float64Array.of(bound)),
    )[0],
  ).toBeCloseTo(0.925 / 5, 12);
  expect([...qlikes(Float64Array.of(2, 0), Float64Array.of(1, 1))]).toEqual([
    expect.closeTo(3 - Math.log(4), 12),
    NaN,
  ]);
});

function scoresOf(forecasters, horizon = 1, count = 500) {
  const changes = noise(count, 1).map((shock) => (shock + 0.5) / 100);
  const atCutoff = new Float64Array(count + horizon).fill(100);
  const forecasts = Object.entries({ ...forecasters, naive: () => 0, drift: () => 0.005 }).map(
    ([model, at]) => {
      const value = atCutoff.map((price, i) => price * Math.exp(at(changes[i] ?? 0)));
      return {
        model,
        value,
        quantiles: [0.98, 0.99, 1, 1.01, 1.02].map((factor) => value.map((price) => price * factor)),
      };
    },
  );
  const y = changes.map((change) => 100 * Math.exp(change));
  return adjustedScores(
    unadjustedScores({ series: 'A', horizon, predict: 'price', scale: 'log', atCutoff, y, forecasts }),
  );
}

it('asks a point forecast to beat both baselines, and calls it lagging if it only shadows the last value', () => {
  const scores = scoresOf({
    seer: (change) => 0.005 + (change - 0.005) / 4,
    halfDrift: () => 0.003,
    wrong: () => -0.01,
  });
  expect(scores.map(({ point, lagging }) => [point.verdict, lagging])).toEqual([
    ['better', false],
    ['same', true],
    ['worse', true],
    ['same', true],
    ['same', true],
  ]);
  expect(scores[0].point.skill).toBeCloseTo(1 - 0.75 ** 2, 10);
  expect(scores[0].interval.verdict).toBe('better');
});

it('raises p for the number of models tried', () => {
  const faint = (change) => 0.005 + Math.sin(1e4 * change) / 1e3 + (change - 0.005) / 70;
  expect(scoresOf({ faint, a: () => 1, b: () => 1 })[0].point.p).toBeCloseTo(
    3 * scoresOf({ faint })[0].point.p,
    12,
  );
});

it('gives no verdict on fewer than 20 outcomes that do not overlap', () => {
  expect(scoresOf({ seer: (change) => change }, 10, 190)[0].point).toMatchObject({
    verdict: 'too-few',
    p: null,
  });
  expect(scoresOf({ seer: (change) => change }, 10, 191)[0].point.verdict).toBe('better');
});
