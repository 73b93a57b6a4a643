import * as z from 'zod';
import { badOption, diverged, tooLittleHistory } from '../../../numeric/error.ts';
import { criteriaOf, criteriaSchema, traceEntry, traceSchema } from '../../../numeric/estimation/criteria.ts';
import { evaluate, parametersAt, type Loss } from '../../../numeric/estimation/loss.ts';
import { lowestOf, minimise, type Minimum } from '../../../numeric/estimation/minimise.ts';
import { minBy } from '../../../numeric/min-by.ts';
import { floats, real } from '../../../numeric/schemas.ts';
import { finite } from '../../../numeric/statistics/finite.ts';
import { mean } from '../../../numeric/statistics/mean.ts';
import { roundingOf } from '../../../numeric/statistics/varies.ts';
import { rowChanges } from '../../../series/scale.ts';
import { linearTrend, seasonalIndices, deseasonalised } from '../seasons.ts';
import { formSchema, formsOf, LEVEL, nameOf, SEASON, type EtsSettings, type Form } from './forms.ts';
import { etsProblem, type Sample } from './likelihood.ts';

/** A fitted exponential smoothing, as plain data. */
export const etsSchema = criteriaSchema
  .extend({
    form: formSchema,
    /** The parameter vector, indexed as in forms.ts. */
    set: floats,
    /** Of the errors, which are relative if they are multiplicative. */
    variance: real,
    trace: traceSchema,
  })
  .refine(({ form, set }) => set.length === SEASON + form.period);
export type Ets = z.output<typeof etsSchema>;

function sampleOf(values: Float64Array): Sample {
  const present = finite(values);
  const rounding = roundingOf(values);
  const meanAbsolute = (some: Float64Array): number => mean(some.map(Math.abs)) || rounding;
  const change = meanAbsolute(rowChanges(present).subarray(1));
  return { values, rows: present.length, change, size: meanAbsolute(present), rounding };
}

/** As in Hyndman and others (2002): seasonal indices by decomposition, then a line through the first adjusted values. */
function initialStates(values: Float64Array, { error, trend, season, period }: Form): number[] {
  const multiplicative = season === 'multiplicative';
  const seasons = period > 1 ? seasonalIndices(values, period, multiplicative) : new Float64Array(1);
  const early = deseasonalised(values.subarray(0, Math.max(10, 2 * period)), seasons, multiplicative);
  const { intercept, slope } = linearTrend(early);
  const isFlat = trend === 'none' || (error === 'multiplicative' && intercept + slope <= 0);
  return [...(isFlat ? [mean(finite(early)), 0] : [intercept, slope]), ...seasons];
}

const freeParameters = ({ trend, period }: Form): number =>
  3 + { none: 0, additive: 2, damped: 3 }[trend] + (period > 1 ? period : 0);

function fitForm(sample: Sample, form: Form, states: number[]): Omit<Ets, 'trace'> {
  const { trend, period } = form;
  const fitFrom = (alpha: number): Minimum & { loss: Loss } => {
    const smoothing = [alpha, trend === 'none' ? 0 : 0.1 * alpha, period > 1 ? 0.05 * (1 - alpha) : 0];
    const initial = Float64Array.of(...smoothing, trend === 'damped' ? 0.978 : 1, ...states);
    const { loss, start, bounds } = etsProblem(sample, form, initial);
    return { loss, ...minimise(loss, start, bounds) };
  };
  // The likelihood often has one local maximum at a small alpha and another at a large one.
  const { loss, point, value } = lowestOf([0.2 / period, 0.5].map(fitFrom));
  const parameters = freeParameters(form);
  const variance = evaluate(loss, point).sum / Math.max(sample.rows - parameters + 1, 1);
  return { form, set: parametersAt(loss, point), variance, ...criteriaOf(-value, parameters, sample.rows) };
}

const rowsNeeded = (form: Form): number => Math.max(freeParameters(form), 2 * form.period);

/** `values` may have gaps, but starts with a value. `isPositive` says whether they are sure to stay above zero. */
export function fitEts(
  values: Float64Array,
  period: number,
  isPositive: boolean,
  settings: EtsSettings,
): Ets {
  const sample = sampleOf(values);
  const forms = formsOf(settings, period, isPositive);
  if (!isPositive && [settings.error, settings.season].includes('multiplicative'))
    throw badOption('A multiplicative ETS needs values above zero. Choose an additive one.');
  if (sample.rows < rowsNeeded(forms[0]))
    throw tooLittleHistory(
      `${nameOf(forms[0])} needs ${rowsNeeded(forms[0])} values, but got ${sample.rows}. Give more history or a simpler model.`,
    );
  const fits = forms
    .filter((form) => sample.rows >= rowsNeeded(form))
    .map((form) => fitForm(sample, form, initialStates(values, form)));
  const { criterion } = settings;
  const best = minBy(fits, (fit) => fit[criterion]);
  if (!Number.isFinite(best.logLikelihood))
    throw diverged(`${nameOf(best.form)} cannot follow these values. Choose an additive error.`);
  return { ...best, trace: fits.map((fit) => traceEntry(nameOf(fit.form), fit[criterion])) };
}

/** Keeps the smoothing parameters, and refits the initial states for a series with another start. */
export function restartEts(values: Float64Array, ets: Ets): Ets {
  const initial = Float64Array.of(...ets.set.subarray(0, LEVEL), ...initialStates(values, ets.form));
  const { loss, start } = etsProblem(sampleOf(values), ets.form, initial, false);
  return { ...ets, set: parametersAt(loss, minimise(loss, start).point) };
}
