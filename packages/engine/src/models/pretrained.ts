import * as z from 'zod';
import { badInput } from '../numeric/error.ts';
import { NO_OPTIONS } from '../numeric/options/parse.ts';
import { timestamp } from '../numeric/schemas.ts';
import { weightedSum } from '../numeric/statistics/weighted-sum.ts';
import type { QuantileDistribution } from '../scoring/distribution/distribution.ts';
import { DAY, isoDate } from '../series/dates.ts';
import { describeSpacing, isDaily, type Frequency } from '../series/spacing.ts';
import { betweenAnchors } from './core/anchors.ts';
import { modelOf, type Rows } from './core/model.ts';
import { adaptationSchema, adaptedTo, type Adaptation } from './pretrained/adapt.ts';
import { HORIZONS } from './pretrained/head.ts';
import { piecesOf, type Piece, type Spread } from './pretrained/pass.ts';
import { vintageAt, vintages, vintageSchema, type WeightSet } from './pretrained/vintages.ts';
import { ewma } from './ewma.ts';

const stateSchema = z.object({
  /** The day after the last that its weights learned from. Null if no vintage is old enough. */
  vintage: timestamp.nullable(),
  /** Set in a saved model, which must not depend on the weights of a later release. */
  saved: vintageSchema.nullable(),
  /** For each of the network's horizons that is needed. */
  adaptations: z.array(adaptationSchema),
});
type State = z.output<typeof stateSchema>;

const LONGEST = HORIZONS[HORIZONS.length - 1];

/** The network's horizons that lie at or next to these. */
const anchorsFor = (horizons: number[]): number[] =>
  HORIZONS.filter((_, i) =>
    horizons.some((horizon) => horizon > (HORIZONS[i - 1] ?? 0) && horizon < (HORIZONS[i + 1] ?? Infinity)),
  );

const weightsOf = ({ vintage, saved }: State): WeightSet | undefined =>
  saved ?? vintages().find(({ end }) => end === vintage);

function distributionOf(pieces: Piece[], { trend, ...factors }: Adaptation): QuantileDistribution {
  const first = pieces[0].start;
  const count = pieces[pieces.length - 1].end - first;
  const column = (pick: (spread: Spread) => Float64Array, factor: number, shift: number): Float64Array => {
    const values = new Float64Array(count);
    for (const { start, end, spread } of pieces) {
      const own = pick(spread);
      for (let row = start; row < end; row++) values[row - first] = shift + factor * own[row - spread.first];
    }
    return values;
  };
  const mean = new Float64Array(count).fill(trend);
  const [lowest, low, high, highest] = factors.bounds.map((factor, k) =>
    column(({ bounds }) => bounds[k], factor, trend),
  );
  for (let i = 0; i < count; i++) {
    lowest[i] = Math.min(lowest[i], low[i]);
    highest[i] = Math.max(highest[i], high[i]);
  }
  return {
    mean,
    variance: column(({ variance }) => variance, factors.variance, 0),
    quantiles: [lowest, low, mean.slice(), high, highest],
  };
}

/** Beyond the last horizon it grows as a random walk does. */
function extended({ mean, variance, quantiles }: QuantileDistribution, times: number): QuantileDistribution {
  const root = Math.sqrt(times);
  return {
    mean: weightedSum([mean], [times]),
    variance: weightedSum([variance], [times]),
    quantiles: quantiles.map((bounds) => weightedSum([bounds, mean], [root, times - root])),
  };
}

/** Whether there are weights for these rows. */
export const hasPretrained = ({ series: { times } }: Rows, spacing: Frequency): boolean =>
  isDaily(spacing) && vintageAt(times[times.length - 1]) !== undefined;

/** LSTMs that learned the range from hundreds of markets (Liu and others, 2023; Rosenbaum and Zhang, 2022). */
export const pretrained = modelOf({
  name: 'pretrained',
  formula:
    'change = the shrunk median of past changes\nvariance and quantiles = σ · the outputs of LSTMs that read recent bars, volume and the calendar',
  estimation:
    "The networks were trained once, on some 600 markets. Each fold takes the latest vintage of their weights that ends before its first cutoff, and scales its variance and quantiles by what the series' own past outcomes ask for. Before the first vintage it is a moving average of the variance.",
  options: NO_OPTIONS,
  state: stateSchema,
  matches: (state, { horizons }) =>
    state.vintage === null ||
    (anchorsFor(horizons).every((anchor) => state.adaptations.some(({ horizon }) => horizon === anchor)) &&
      (weightsOf(state)?.members.every(({ length }) => length === vintages()[0].members[0].length) ?? false)),
  fewestRows: () => 10,

  fit(rows, { horizons, spacing }): State {
    const { name, times } = rows.series;
    if (!isDaily(spacing))
      throw badInput(
        `pretrained learned from daily rows, but those of ${name} are ${describeSpacing(spacing)}.`,
      );
    const vintage = vintageAt(times[times.length - 1]);
    if (!vintage) return { vintage: null, saved: null, adaptations: [] };
    const adaptations = anchorsFor(horizons).map((anchor) =>
      adaptedTo(rows, vintage, HORIZONS.indexOf(anchor)),
    );
    return { vintage: vintage.end, saved: null, adaptations };
  },

  predict(rows, query, state) {
    const vintage = weightsOf(state);
    if (!vintage) return ewma.predict(rows, query, null, {});
    const anchors = anchorsFor(query.horizons);
    const distributions = anchors.map((anchor) =>
      distributionOf(
        piecesOf(rows, vintage, HORIZONS.indexOf(anchor), query.firstCutoff, rows.levels.length),
        state.adaptations.find(({ horizon }) => horizon === anchor) as Adaptation,
      ),
    );
    return query.horizons.map((horizon) =>
      horizon > LONGEST
        ? extended(distributions[anchors.length - 1], horizon / LONGEST)
        : betweenAnchors(anchors, distributions, horizon),
    );
  },

  selfContained: (state) => ({ ...state, saved: weightsOf(state) ?? null }),

  summarise({ vintage: end }) {
    const vintage = end === null ? undefined : isoDate(end - DAY, false);
    const form = vintage
      ? `the network that was trained on markets up to ${vintage}`
      : 'a moving average of the variance, since no weights are that old';
    return { form, vintage, figures: {}, curves: {} };
  },
});
