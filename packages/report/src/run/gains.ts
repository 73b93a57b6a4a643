import { ruleY } from '@observablehq/plot';
import {
  intervalLosses,
  pointLosses,
  TARGETS,
  type HorizonPredictions,
  type ModelPredictions,
} from '@tapecast/engine';
import { BENCHMARK_WORDS, FIXED_RANGE, listed } from '@tapecast/words';
import { figure, type Panel } from '../charts/figure.ts';
import {
  horizontalRules,
  lineOf,
  overlapNote,
  PANEL_POINTS,
  thinningNote,
  type Pen,
} from '../charts/pens.ts';
import { percentTick } from '../charts/ticks.ts';
import type { Content } from '../page/html.ts';
import { forecastOf, testedHorizons, withDrift, type Run } from './run.ts';

/** The running total of the loss that was saved, as a share of the rival's whole loss. */
export function cumulativeGain(losses: Float64Array, rivals: Float64Array): Float64Array {
  const gains = new Float64Array(losses.length);
  let [saved, whole] = [0, 0];
  for (let i = 0; i < gains.length; i++) {
    if (Number.isFinite(losses[i] + rivals[i])) {
      saved += rivals[i] - losses[i];
      whole += rivals[i];
    }
    gains[i] = saved;
  }
  for (let i = 0; i < gains.length; i++) gains[i] /= whole;
  return gains;
}

/** Unseen, it keeps the axis from blowing up a gain of next to nothing. */
const LEAST_SCALE = ruleY([-0.01, 0.01], { strokeOpacity: 0 });

type Losses = (predictions: HorizonPredictions, forecast: ModelPredictions) => Float64Array | null;

const panelsOf = (run: Run, pens: Pen[], rival: string, lossesOf: Losses): Panel[] =>
  testedHorizons(run).flatMap(({ label, predictions, ds }): Panel[] => {
    const rivals = lossesOf(predictions, forecastOf(predictions, rival));
    if (!rivals?.some((loss) => loss > 0) || pens.length === 0) return [];
    const lines = pens.map((pen) => {
      const losses = lossesOf(predictions, forecastOf(predictions, pen.label));
      return losses && lineOf(ds, cumulativeGain(losses, rivals), pen);
    });
    return [
      {
        caption: `${label} ahead`,
        plot: {
          height: 190,
          x: { type: 'utc' },
          y: { tickFormat: percentTick },
          marks: [horizontalRules(0), LEAST_SCALE, lines],
        },
      },
    ];
  });

/** A gain over a baseline may be no gain over the benchmark that the verdict had to beat. */
function benchmarkNote({ result }: Run, part: 'point' | 'interval'): string {
  const benchmarks = new Set(
    result.scores.flatMap(({ [part]: judged }) =>
      judged?.verdict === 'too-few' ? [] : (judged?.against ?? []),
    ),
  );
  const names = listed(Array.from(benchmarks, (name) => BENCHMARK_WORDS[name]));
  return names && `The verdict is also against ${names}, which did better and is not drawn.`;
}

export function gains(run: Run): Content {
  const { subject, naive, drift } = run.labels;
  const but = (rival: string): Pen[] => withDrift(run.pens).filter(({ label }) => label !== rival);
  const thinning = thinningNote(run.result.predictions.times.length, PANEL_POINTS);
  return [
    figure({
      title: `The ${subject}: cumulative gain over ${naive}`,
      reading:
        'A line climbs while its forecast does better and falls while it does worse; a steady climb is skill, and one jump may be luck.',
      legend: but('naive'),
      panels: panelsOf(run, but('naive'), 'naive', pointLosses),
      notes: [
        `The gain is a share of naive's whole ${TARGETS[run.result.predict].loss.name}. Drift is ${drift}.`,
        benchmarkNote(run, 'point'),
        overlapNote(run.pens),
        thinning,
      ],
    }),
    figure({
      title: `The range: cumulative gain over ${FIXED_RANGE}`,
      reading:
        'A line climbs while its range is the better one: narrow when little happens, and wide in time for large moves.',
      legend: but('drift'),
      panels: panelsOf(run, but('drift'), 'drift', intervalLosses),
      notes: [
        "The gain is a share of the whole pinball loss of drift's range.",
        benchmarkNote(run, 'interval'),
        thinning,
      ],
    }),
  ];
}
