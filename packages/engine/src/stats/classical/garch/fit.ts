import * as z from 'zod';
import { diverged } from '../../../numeric/error.ts';
import {
  coefficientsAt,
  coefficientsSchema,
  numbered,
  type Coefficient,
} from '../../../numeric/estimation/coefficients.ts';
import { criteriaOf, criteriaSchema } from '../../../numeric/estimation/criteria.ts';
import { evaluate, setAt, type Loss } from '../../../numeric/estimation/loss.ts';
import { lowestOf, minimise, type Bounds } from '../../../numeric/estimation/minimise.ts';
import {
  assertDistinct,
  expandWeights,
  ones,
  regress,
  rowByRow,
  type Regression,
} from '../../../numeric/estimation/regression.ts';
import { native } from '../../../numeric/kernels/addon.ts';
import { floats, real } from '../../../numeric/schemas.ts';
import { logGamma } from '../../../numeric/statistics/distributions.ts';
import { roundingOf } from '../../../numeric/statistics/varies.ts';
import { regressorColumns, type Regressor } from '../given.ts';
import { AR, expandTerms, MA } from '../polynomials.ts';
import { nameOf, type GarchSettings } from './options.ts';

/** A set is these, then the ma terms, the ar terms, and the weights of the constant and the regressors. */
export const [OMEGA, ALPHA, GAMMA, BETA, HEAVINESS, TERMS] = [0, 1, 2, 3, 4, 5];

/** A fitted GARCH, as plain data. */
export const garchSchema = criteriaSchema.extend({
  errors: z.enum(['normal', 'student']),
  set: floats,
  /** Stands for the variance before the first row. */
  backcast: real,
  coefficients: coefficientsSchema,
});
export type Garch = z.output<typeof garchSchema>;

/** What the kernel takes. The first `ar` changes only start the mean off. */
export function kernelInput(
  changes: Float64Array,
  regressors: Float64Array[],
  { ar }: GarchSettings,
): { values: Float64Array; lags: Float64Array[]; others: Float64Array[] } {
  const values = changes.subarray(ar);
  return {
    values,
    lags: Array.from({ length: ar }, (_, i) => changes.subarray(ar - 1 - i, changes.length - 1 - i)),
    others: [ones(values.length), ...regressors.map((column) => column.subarray(ar))],
  };
}

export const kernelForm = ({ ma, errors }: GarchSettings, backcast: number): Float64Array =>
  Float64Array.of(ma, Number(errors === 'student'), backcast);

/** The first 75 squared residuals, each counting 0.94 of the one before, as in the `arch` package. */
function backcastOf(residuals: Float64Array): number {
  const early = residuals.subarray(0, 75);
  const total = early.reduce((sum, residual, row) => sum + 0.94 ** row * residual ** 2, 0);
  return (total * (1 - 0.94)) / (1 - 0.94 ** early.length);
}

/**
 * The coordinates are the log of omega in units of the variance, the persistence, the shocks' share of it, the falls'
 * share of theirs, and 1 / degrees. A box in those is just the models whose variance stays above zero and does not explode.
 */
function garchLoss(
  values: Float64Array,
  columns: Float64Array[],
  regression: Regression,
  backcast: number,
  settings: GarchSettings,
): Loss {
  const { ar, ma } = settings;
  const [isGjr, isStudent] = [settings.kind === 'gjr', settings.errors === 'student'];
  const [form, regressors] = [kernelForm(settings, backcast), rowByRow(columns)];
  const rows = values.length;
  return {
    setSize: TERMS + ma + columns.length,
    expand(point, sets, at) {
      let next = 3;
      const [shocks, falls] = [point[1] * point[2], isGjr ? point[next++] : 0.5];
      sets[at + OMEGA] = regression.spread ** 2 * Math.exp(point[0]);
      sets[at + ALPHA] = 2 * shocks * (1 - falls);
      sets[at + GAMMA] = 2 * shocks * (2 * falls - 1);
      sets[at + BETA] = point[1] - shocks;
      sets[at + HEAVINESS] = isStudent ? 1 / (1 / point[next++] - 2) : 0;
      expandTerms(point, next, ma, MA, sets, at + TERMS);
      expandTerms(point, next + ma, ar, AR, sets, at + TERMS + ma);
      expandWeights(regression, point, sets, at + TERMS + ma + ar);
    },
    sum: (sets, sums) => native((addon) => addon.garchSums(form, values, regressors, sets, sums)),
    valueOf(logs, shocks, sets, at) {
      if (!isStudent) return (rows * Math.log(2 * Math.PI) + logs + shocks) / 2;
      const half = 1 + 0.5 / sets[at + HEAVINESS];
      const peak = logGamma(half + 0.5) - logGamma(half) + Math.log(sets[at + HEAVINESS] / Math.PI) / 2;
      return logs / 2 + (half + 0.5) * shocks - rows * peak;
    },
  };
}

function coefficientsOf(
  loss: Loss,
  point: Float64Array,
  regressors: Regressor[],
  { kind, errors, ar, ma }: GarchSettings,
): Coefficient[] {
  const ofMean = [
    ...numbered('ma', ma),
    ...numbered('ar', ar),
    'mean',
    ...regressors.map(({ name }) => name),
  ];
  const all = coefficientsAt(loss, point, ['omega', 'alpha', 'gamma', 'beta', 'degrees', ...ofMean]);
  const degrees = all[HEAVINESS];
  degrees.standardError &&= degrees.standardError / degrees.value ** 2;
  degrees.value = 2 + 1 / degrees.value;
  return all.filter(
    (_, k) => !(k === GAMMA && kind === 'plain') && !(k === HEAVINESS && errors === 'normal'),
  );
}

export const fewestChanges = ({ ar, ma }: GarchSettings): number => 30 + 2 * ar + ma;

/** Persistences and the shocks' shares of them. The search starts from the most likely pair. */
const STARTS = [0.5, 0.9, 0.98].flatMap((persistence) =>
  [0.03, 0.1, 0.25].map((share) => [persistence, share]),
);

function fitAs(
  changes: Float64Array,
  regressors: Regressor[],
  settings: GarchSettings & Pick<Garch, 'errors'>,
): Garch {
  const { values, lags, others } = kernelInput(changes, regressorColumns(regressors), settings);
  const plain = regress(others, values);
  assertDistinct(plain, regressors);
  const regression = { ...plain, spread: Math.max(plain.spread, roundingOf(values)) };
  const backcast = backcastOf(
    lags.length > 0 ? regress([...others, ...lags], values).residuals : plain.residuals,
  );
  const loss = garchLoss(values, [...lags, ...others], regression, backcast, settings);
  const shape = [
    ...(settings.kind === 'gjr' ? [[0.7, 0, 1]] : []),
    ...(settings.errors === 'student' ? [[1 / 8, 1 / 500, 1 / 2.05]] : []),
  ];
  const bounds: Bounds = [
    [Math.log(1e-8), Math.log(10)],
    [0, 1],
    [0, 1],
    ...shape.map(([, least, most]) => [least, most] as const),
  ];

  const starts = STARTS.map(([persistence, share]) => {
    const point = new Float64Array(bounds.length + loss.setSize - TERMS);
    point.set([Math.log(1 - persistence), persistence, share, ...shape.map(([start]) => start)]);
    return { point, value: evaluate(loss, point).value };
  });
  const { point, value } = minimise(loss, lowestOf(starts).point, bounds);
  if (value === Infinity)
    throw diverged(`The likelihood of ${nameOf(settings)} is not a number. Check the data for huge values.`);
  return {
    errors: settings.errors,
    set: setAt(loss, point),
    backcast,
    coefficients: coefficientsOf(loss, point, regressors, settings),
    ...criteriaOf(-value, point.length, values.length),
  };
}

/** Student's likelihood grows without end on a peak at zero, and the variance that it implies then means nothing. */
const MOST_ZEROS = 0.2;
const FEWEST_DEGREES = 2.5;

/** By maximum likelihood, on changes without gaps. */
export function fitGarchTo(changes: Float64Array, regressors: Regressor[], settings: GarchSettings): Garch {
  const withErrors = (errors: Garch['errors']): Garch => fitAs(changes, regressors, { ...settings, errors });
  if (settings.errors) return withErrors(settings.errors);
  const zeros = changes.reduce((count, change) => count + Number(change === 0), 0);
  const student = zeros <= MOST_ZEROS * changes.length ? withErrors('student') : undefined;
  return student && 2 + 1 / student.set[HEAVINESS] >= FEWEST_DEGREES ? student : withErrors('normal');
}
