/** What a model is, and how its parameters are found. A formula has a line for each equation. */
export interface Method {
  formula: string;
  estimation: string;
}

const network = (layers: string): Method => ({
  formula: `${layers}\nforecast = a linear head on the last output, for every horizon at once`,
  estimation:
    'Gradient descent through the window of past rows, until the loss on the held-out rows stops falling; the best pass is kept. ' +
    'With the default learn and loss, the head corrects a baseline that follows recent volatility, and is damped to what the held-out rows support. ' +
    'With any other, the network is taken at its word.',
});

const LSTM =
  'i, f, o = σ(W x(t) + U h(t−1) + b)\nc(t) = f · c(t−1) + i · tanh(W′ x(t) + U′ h(t−1) + b′)\nh(t) = o · tanh c(t)';
const DECODER = 'a second LSTM, given that state, takes a step for each row ahead';
const ON_DEVIATIONS =
  'y is the coming change in units of its expected deviation, or the log variance for volatility';
const TRUSTED =
  'Each horizon has its own fit, which is used only as far as it explains the held-out rows beyond luck.';

const METHODS: Record<string, Method> = {
  lstm: network(LSTM),
  gru: network(
    'z, r = σ(W x(t) + U h(t−1) + b)\nh(t) = z · h(t−1) + (1 − z) · tanh(W′ x(t) + U′ h(t−1) gated by r + b′)',
  ),
  rnn: network('h(t) = tanh(W x(t) + U h(t−1) + b)'),
  leaky: network('h(t) = (1 − 1/τ) · h(t−1) + (1/τ) · tanh(W x(t) + U h(t−1) + b)'),
  'encoder-decoder': network(`${LSTM}\n${DECODER}`),
  convlstm: network(
    `an LSTM whose products are convolutions reads the window, a sub-window at a time\n${DECODER}`,
  ),
  mlp: network('h = tanh(W x + b), where x is all the values of the window'),
  ridge: {
    formula: `y = b + Σ β(k) · x(k)\n${ON_DEVIATIONS}`,
    estimation: `Least squares with the penalty α · Σ β², where α is the best on the held-out rows unless it is given. ${TRUSTED}`,
  },
  trees: {
    formula: `y = Σ rate · tree(x)\n${ON_DEVIATIONS}`,
    estimation: `Gradient boosting: each tree fits what the earlier ones left, until the held-out error stops falling. ${TRUSTED}`,
  },
  arima: {
    formula:
      'φ(B) Φ(Bᵐ) (1 − B)ᵈ (1 − Bᵐ)ᴰ (y(t) − β x(t−1)) = c + θ(B) Θ(Bᵐ) ε(t)\nB steps one row back, and m is the rows in a season',
    estimation:
      'Exact maximum likelihood, with normal errors. Unless they are given, the differences come from the seasonal strength and the KPSS test, ' +
      "and the orders from Hyndman and Khandakar's stepwise search.",
  },
  ets: {
    formula:
      'y(t) = level(t−1) + φ · trend(t−1) + season(t−m) + ε(t)\nlevel, trend and season move by α, β and γ times ε(t)\nthe error and the season may multiply instead',
    estimation:
      'Maximum likelihood of the smoothing and the initial states together. Of up to 15 forms, the best by the information criterion is kept.',
  },
  theta: {
    formula:
      "level(t) = α · y(t) + (1 − α) · level(t−1)\nforecast = level + a drift of half the series' slope",
    estimation:
      'A season is taken out by classical decomposition and put back after. α is fitted as in simple smoothing, and the slope by least squares.',
  },
  'seasonal-naive': {
    formula: 'y(t) = y(t−m) + ε(t), where m is the rows in a season, or 1 without one',
    estimation: 'Only the size of the errors is estimated.',
  },
  garch: {
    formula:
      'change(t) = μ + ε(t), with variance σ²(t)\nσ²(t) = ω + (α + γ · [ε(t−1) < 0]) · ε²(t−1) + β · σ²(t−1)',
    estimation:
      'Maximum likelihood; γ is 0 in the plain kind. The range is that of the training outcomes, each in units of its own forecast deviation.',
  },
  har: {
    formula: 'log variance ahead = c + Σ β(w) · log mean variance of the last w rows',
    estimation:
      'Least squares, for each horizon. The range is that of the training outcomes, each in units of its own forecast deviation.',
  },
  'linear-risk': {
    formula:
      'variance ahead = what recent volatility suggests × exp(c + Σ β(k) · x(k))\nx describes recent bars, volume and due earnings reports',
    estimation:
      'A penalised regression of the log variance, for each horizon. The range is that of the training outcomes, each in units of its own forecast deviation.',
  },
  auto: {
    formula:
      "centre, range and variance = Σ weight(k) · that of part k\nweight(k) ∝ prior(k) · exp(−t² / 8), with t from its losses beside the best part's",
    estimation:
      'Each fold fits the models that suit its training rows: for a market a linear model of the variance, GARCH and a small LSTM; for a short or seasonal series ETS, ARIMA and Theta. They are weighted by their forecasts of the last fifth of those rows, from fits that had not seen it. The evidence counts for less on few outcomes. The blended range is widened with the horizon, and for a market its low side leans to long-run volatility.',
  },
  naive: {
    formula: 'price or return: no change\ndirection: ½\nvolatility: that of the last max(h, 21) rows',
    estimation: 'Nothing is fitted.',
  },
  drift: {
    formula:
      'price or return: the mean change so far × h\ndirection: the share of rises so far\nvolatility: that of all rows so far',
    estimation: 'Running means over all rows up to each cutoff.',
  },
};

const OF_PLUGIN: Method = {
  formula: "given by the plugin's own code",
  estimation: 'The plugin fits it in each fold, on the training rows alone.',
};

/** A hybrid's is put together from its parts. A plugin's model may bear the name of one that is built in. */
export function methodOf(model: string, pluginModels: string[]): Method {
  const parts = model.split(/[+*]/).map((name) => ({
    name,
    ...(Object.hasOwn(METHODS, name) && !pluginModels.includes(name) ? METHODS[name] : OF_PLUGIN),
  }));
  if (parts.length === 1) return parts[0];
  const misses = (model.match(/[+*]/g) ?? []).map((sign) => (sign === '*' ? 'log ratios' : 'differences'));
  const joints = misses.map(
    (kind, i) =>
      `${parts[i + 1].name} learns the running sum of what came before it missed, as ${kind}, and moves that forecast.`,
  );
  return {
    formula: parts.map(({ name, formula }) => `${name}: ${formula}`).join('\n\n'),
    estimation: [
      ...joints,
      'The last part gives the range.',
      ...parts.map(({ name, estimation }) => `${name}: ${estimation}`),
    ].join(' '),
  };
}
