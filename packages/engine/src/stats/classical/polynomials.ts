// A polynomial in the lag is kept without its leading 1: an ar one is 1 - a₁B - a₂B² …, and an ma one 1 + a₁B + ….

/** That of the terms. */
export type Sign = -1 | 1;
export const [AR, MA] = [-1, 1] as const;

/** In place, by Levinson's recursion. Partial autocorrelations within ±1 give just the polynomials with no root inside the unit circle. */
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
 * Writes the polynomial at free coordinates (Jones, 1980). An ar one stays stationary. An ma one can reach a unit root,
 * where the likelihood of a series that was differenced too often has its peak.
 */
export function expandTerms(
  point: Float64Array,
  from: number,
  count: number,
  sign: Sign,
  sets: Float64Array,
  at: number,
): void {
  for (let i = 0; i < count; i++)
    sets[at + i] = sign === AR ? Math.tanh(point[from + i]) : Math.sin(point[from + i]);
  fromPartials(sets, at, count, sign);
}

/** The coordinates of a polynomial, or of the nearest one whose roots lie outside the unit circle. */
export function coordinatesOf(terms: ArrayLike<number>, sign: Sign): number[] {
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

/** What one shock adds to each of `count` rows, its own first. */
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

/** In place. */
export function runningSums(values: Float64Array): Float64Array {
  for (let i = 1; i < values.length; i++) values[i] += values[i - 1];
  return values;
}
