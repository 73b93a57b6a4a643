// A lag polynomial is stored without its leading 1: AR is 1 − a₁B − a₂B² …, and MA is 1 + a₁B + a₂B² ….

/** The sign that the terms carry in the polynomial. */
export type Sign = -1 | 1;
export const [AR, MA] = [-1, 1] as const;

/** The Durbin-Levinson recursion, in place. Partial autocorrelations within ±1 give exactly the stable polynomials. */
function fromPartials(terms: Float64Array, at: number, count: number, sign: Sign): void {
  for (let last = at + 1; last < at + count; last++) {
    const partial = sign * terms[last];
    for (let i = at, j = last - 1; i <= j; i++, j--) {
      const low = terms[i];
      const high = terms[j];
      terms[i] = low + partial * high;
      terms[j] = high + partial * low;
    }
  }
}

/** Undefined if a root is no further from zero than `radius`. */
function partialsOf(terms: ArrayLike<number>, sign: Sign, radius = 1): number[] | undefined {
  const partials = Array.from(terms, (term, i) => term * radius ** (i + 1));
  for (let last = partials.length - 1; last >= 0; last--) {
    const partial = sign * partials[last];
    if (!(Math.abs(partial) < 1)) return undefined;
    partials
      .slice(0, last)
      .forEach((term, i, all) => (partials[i] = (term - partial * all[last - 1 - i]) / (1 - partial ** 2)));
  }
  return partials;
}

export const rootsBeyond = (terms: ArrayLike<number>, sign: Sign, radius: number): boolean =>
  partialsOf(terms, sign, radius) !== undefined;

/**
 * Writes the polynomial for unconstrained coordinates (Jones, 1980). AR stays stationary. MA can reach a unit root,
 * where the likelihood of an overdifferenced series has its maximum.
 */
export function expandTerms(
  point: Float64Array,
  from: number,
  count: number,
  sign: Sign,
  batch: Float64Array,
  at: number,
): void {
  for (let i = 0; i < count; i++)
    batch[at + i] = sign === AR ? Math.tanh(point[from + i]) : Math.sin(point[from + i]);
  fromPartials(batch, at, count, sign);
}

/** The inverse of `expandTerms`. Roots inside the unit circle are first moved outside it. */
export function unconstrained(terms: ArrayLike<number>, sign: Sign): number[] {
  for (let radius = 1; radius > 1e-3; radius *= 0.9) {
    const partials = partialsOf(terms, sign, radius);
    if (partials) return partials.map(sign === AR ? Math.atanh : Math.asin);
  }
  return Array.from(terms, () => 0);
}

/** A factor of a model's polynomials, whose terms are `lag` rows apart. */
export interface Factor {
  terms: ArrayLike<number>;
  sign: Sign;
  lag: number;
}

export const differencing = (times: number, lag: number): Factor[] =>
  Array.from({ length: times }, () => ({ terms: [1], sign: AR, lag }));

/** The ψ weights: the effect of a unit shock at lags 0 to `count` − 1. */
export function impulseResponse(factors: Factor[], count: number): Float64Array {
  const response = new Float64Array(count).fill(1, 0, 1);
  for (const { terms, sign, lag } of factors) {
    const before = sign === AR ? response : response.slice();
    for (let row = 0; row < count; row++)
      for (let i = 0; i < terms.length && (i + 1) * lag <= row; i++)
        response[row] += terms[i] * before[row - (i + 1) * lag];
  }
  return response;
}
