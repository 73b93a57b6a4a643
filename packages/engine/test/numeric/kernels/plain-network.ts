// Every architecture by the textbook formulas, in double precision.

const sigmoid = (value) => 1 / (1 + Math.exp(-value));
const zeros = (length) => Array(length).fill(0);
const plus = (...rows) => rows[0].map((_, i) => rows.reduce((sum, row) => sum + row[i], 0));
const times = (row, factors) => row.map((value, i) => value * factors[i]);
const dot = (row, matrix) =>
  matrix[0].map((_, j) => row.reduce((sum, value, i) => sum + value * matrix[i][j], 0));

/** Hands out the next rows of a flat array. */
function reader(values) {
  let at = 0;
  return (rows, columns) => Array.from({ length: rows }, () => [...values.subarray(at, (at += columns))]);
}

// Each cell takes its weights and returns a step: (input, hidden as fed back, state) → state.
const cells = {
  rnn(take, inputs, recurrent, units) {
    const weights = take(inputs + recurrent + 1, units);
    return (x, fed) => ({ h: dot([...x, ...fed, 1], weights).map(Math.tanh) });
  },
  leaky(take, inputs, recurrent, units) {
    const [candidate, [leaks]] = [cells.rnn(take, inputs, recurrent, units), take(1, units)];
    return (x, fed, { h }) => ({
      h: candidate(x, fed).h.map((value, u) => h[u] + sigmoid(leaks[u]) * (value - h[u])),
    });
  },
  gru(take, inputs, _, units, { reset = 'after' }) {
    const [kernel, recurrent] = [take(inputs, 3 * units), take(units, 3 * units)];
    const [inputBias, hiddenBias = zeros(3 * units)] = take(reset === 'after' ? 2 : 1, 3 * units);
    return (x, fed, { h }) => {
      const [ofInput, ofHidden] = [plus(dot(x, kernel), inputBias), plus(dot(fed, recurrent), hiddenBias)];
      const gates = plus(ofInput, ofHidden).map(sigmoid);
      const r = gates.slice(units, 2 * units);
      const share =
        reset === 'after'
          ? times(ofHidden.slice(2 * units), r)
          : dot(times(fed, r), recurrent).slice(2 * units);
      return {
        h: h.map((old, u) => gates[u] * old + (1 - gates[u]) * Math.tanh(ofInput[2 * units + u] + share[u])),
      };
    };
  },
  lstm(take, inputs, recurrent, units, { peepholes }) {
    const weights = take(inputs + recurrent + 1, 4 * units);
    const [toInput, toForget, toOutput] = peepholes ? take(3, units) : Array(3).fill(zeros(units));
    return (x, fed, state) => {
      const sums = dot([...x, ...fed, 1], weights);
      const c = state.c.map(
        (old, u) =>
          sigmoid(sums[units + u] + toForget[u] * old) * old +
          sigmoid(sums[u] + toInput[u] * old) * Math.tanh(sums[2 * units + u]),
      );
      return { c, h: c.map((now, u) => sigmoid(sums[3 * units + u] + toOutput[u] * now) * Math.tanh(now)) };
    };
  },
};

// Each layer takes its weights and returns (sequence, mask reader) → sequence.
function recurrentLayer(cell, take, inputs, units, options) {
  const step = cells[cell](take, inputs, units, units, options);
  return (sequence, mask) => {
    const [ofInput, ofHidden] = [mask(inputs), mask(units)];
    let state = { h: zeros(units), c: zeros(units) };
    return sequence.map((x) => (state = step(times(x, ofInput), times(state.h, ofHidden), state)).h);
  };
}

function denseLayer(take, inputs, units, rows) {
  const step = cells.rnn(take, rows * inputs, 0, units);
  return (sequence, mask) => {
    const ofInput = mask(inputs);
    return [
      step(
        sequence.flatMap((x) => times(x, ofInput)),
        [],
      ).h,
    ];
  };
}

function convolutionalLayer(take, inputs, units, { frame, kernel }) {
  const step = cells.lstm(take, kernel * inputs, kernel * units, units, {});
  const taps = (rows, first, ofRow) =>
    zeros(kernel).flatMap((_, tap) => times(rows[first + tap] ?? zeros(units), ofRow));
  return (sequence, mask) => {
    const [ofInput, ofHidden] = [mask(inputs), mask(units)];
    let states = Array(frame - kernel + 1).fill({ h: zeros(units), c: zeros(units) });
    for (let first = 0; first < sequence.length; first += frame) {
      const hidden = states.map(({ h }) => h);
      states = states.map((state, at) =>
        step(taps(sequence, first + at, ofInput), taps(hidden, at - ((kernel - 1) >> 1), ofHidden), state),
      );
    }
    return [states.flatMap(({ h }) => h)];
  };
}

export function plainOutputs(shape, weights, x, masks) {
  const { cell, inputs, steps, frame, kernel, decoder, skip } = shape;
  const take = reader(weights);
  let width = inputs;
  const layers = shape.units.map((units, depth) => {
    const below = width;
    width = cell === 'convlstm' ? units * (frame - kernel + 1) : units;
    if (cell === 'mlp') return denseLayer(take, below, units, depth === 0 ? frame : 1);
    if (cell === 'convlstm') return convolutionalLayer(take, below, units, shape);
    return recurrentLayer(cell, take, below, units, shape);
  });
  const decode = decoder && recurrentLayer('lstm', take, width, decoder.units, {});
  const head = take((skip ? inputs : 0) + (decoder?.units ?? width) + 1, shape.outputs);

  const [nextRows, nextMask] = [reader(x), masks && reader(masks)];
  const mask = (length) => (masks ? nextMask(1, length)[0] : Array(length).fill(1));
  return zeros(x.length / steps / inputs).flatMap(() => {
    const rows = nextRows(steps, inputs);
    const last = layers.reduce((sequence, layer) => layer(sequence, mask), rows).at(-1);
    const decoded = decode?.(Array(decoder.steps.at(-1)).fill(last), mask);
    const read = decoder ? decoder.steps.map((step) => decoded[step - 1]) : [last];
    return read.flatMap((hidden) => dot([...(skip ? rows.at(-1) : []), ...hidden, 1], head));
  });
}
