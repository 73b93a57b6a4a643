/** Weights for the rows from `first` on. */
interface Kernel {
  first: number;
  weights: number[];
}

/** Smooths `rows` values, read from `start` at intervals of `stride`, into the same indices of `out`. */
export type Smoother = (values: Float64Array, out: Float64Array, start?: number, stride?: number) => void;

export interface LoessOptions {
  /** Odd. */
  window: number;
  degree: 0 | 1;
  /** Whether to give one more value at each end. The output then begins one stride early, at `start`. */
  extend?: boolean;
}

/** Tricube weights of a local constant or line at row `at`. */
function kernelAt(at: number, rows: number, { window, degree }: LoessOptions): Kernel {
  const count = Math.min(window, rows);
  const first = Math.min(Math.max(at - (window >> 1), 0), rows - count);
  const bandwidth = Math.max(at - first, first + count - 1 - at) + ((window - count) >> 1);
  const weights: number[] = [];
  let [total, moment, square] = [0, 0, 0];
  for (let offset = first - at; weights.length < count; offset++) {
    const distance = Math.abs(offset) / bandwidth;
    const base = distance > 0.999 ? 0 : distance > 0.001 ? 1 - distance * distance * distance : 1;
    const weight = base * base * base;
    weights.push(weight);
    total += weight;
    moment += weight * offset;
    square += weight * offset * offset;
  }
  const centre = moment / total;
  const variance = square / total - centre * centre;
  // As in R and statsmodels, a window that is narrow beside the whole series gets no slope.
  const tilt = degree === 1 && Math.sqrt(variance) > 0.001 * (rows - 1) ? -centre / variance : 0;
  for (let i = 0; i < count; i++) weights[i] *= (1 + tilt * (first - at + i - centre)) / total;
  return { first, weights };
}

/** Loess at even steps, fitted every tenth of a window and joined by lines. The weights are made once for all uses. */
export function loess(rows: number, options: LoessOptions): Smoother {
  const [half, jump, shift] = [options.window >> 1, Math.ceil(options.window / 10), options.extend ? 1 : 0];
  const inside = kernelAt(half, rows, options).weights;
  const edges = new Map<number, Kernel>();
  const edgeAt = (at: number): Kernel => {
    const kernel = edges.get(at) ?? kernelAt(at, rows, options);
    edges.set(at, kernel);
    return kernel;
  };
  return (values, out, start = 0, stride = 1) => {
    for (let at = -shift, last = at; last < rows - 1 + shift || at === -shift;) {
      const edge = at < half || at >= rows - half ? edgeAt(at) : undefined;
      const weights = edge ? edge.weights : inside;
      let fitted = 0;
      for (let i = 0, from = start + (edge ? edge.first : at - half) * stride; i < weights.length; i++)
        fitted += weights[i] * values[from + i * stride];
      const index = start + (at + shift) * stride;
      out[index] = fitted;
      for (let back = at - last - 1, before = out[index - (at - last) * stride]; back > 0; back--)
        out[index - back * stride] = fitted + ((before - fitted) * back) / (at - last);
      last = at;
      at = at < 0 || at === rows - 1 ? at + 1 : Math.min(at + jump, rows - 1);
    }
  };
}
