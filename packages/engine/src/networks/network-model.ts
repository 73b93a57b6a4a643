import type * as z from 'zod';
import { toMatrix, type Table } from '../features/table.ts';
import type { Trust } from '../heads/damping.ts';
import type { Head } from '../heads/head.ts';
import { plainHead } from '../heads/plain.ts';
import { riskHead } from '../heads/risk.ts';
import { WARM_UP } from '../heads/targets.ts';
import { USUAL_INPUTS, type Model, type Takes } from '../models/model.ts';
import { createRandom, deriveSeed } from '../random.ts';
import type { Scale } from '../series/scale.ts';
import { anotherNetwork, type Architecture, type Layout, type Learner } from './learner.ts';
import { checkTraining, type TrainingOptions } from './options.ts';
import { pooledCourse } from './pool.ts';
import { outputsAt, train, type Course, type Progress } from './train.ts';

export interface State {
  /** What the weights were learned on. */
  columns: string[];
  scale: Scale;
  weights: Float32Array;
  /** Its outputs for a fixed window, to tell whether a plugin still builds the same network. */
  probe: Float32Array;
  head: unknown;
  progress: Progress;
}

type Learned = Pick<State, 'weights' | 'progress'> & { trust: Trust };

const firstCutoffOf = ({ lookback }: TrainingOptions): number => Math.max(lookback - 1, WARM_UP);

const trained = (learner: Learner, course: Course, options: TrainingOptions, seed: number): Progress =>
  train(learner, course, options, createRandom(deriveSeed(seed, 'order')));

function headOf(options: TrainingOptions): Head {
  const { learn } = options;
  const { loss = learn === 'log-return' ? 'pinball' : learn === 'direction' ? 'cross-entropy' : 'squared' } =
    options;
  return learn === 'log-return' && loss === 'pinball'
    ? riskHead(options.lookback)
    : plainHead({ ...options, loss });
}

// A series that has never moved has no usable column; it gets one of zeros.
const layoutOf = (columns: number, head: Head, horizons: number[]): Layout => ({
  inputs: Math.max(columns, 1),
  horizons: head.fitted(horizons),
  width: head.width,
});
const rowsOf = (table: Table, start: number, end: number): Float32Array =>
  table.length > 0 ? toMatrix(table, start, end) : new Float32Array(end - start);

const range = (start: number, end: number): Int32Array =>
  new Int32Array(end - start).map((_, i) => start + i);

function probeOf(learner: Learner, { inputs }: Layout, lookback: number): Float32Array {
  const x = new Float32Array(lookback * inputs);
  for (let i = 0; i < x.length; i++) x[i] = (((7 * i) % 11) - 5) / 4;
  return outputsAt(learner, x, Int32Array.of(lookback - 1), lookback);
}

function disposing<Result>(learner: Learner, use: (learner: Learner) => Result): Result {
  try {
    return use(learner);
  } finally {
    learner.dispose();
  }
}

/** Makes a model of an architecture: one network for all horizons, on a window of scaled features. */
export function networkModel<Options extends TrainingOptions, Given>(
  options: z.ZodObject & z.ZodType<Options, Given>,
  architecture: Architecture<Options>,
  check?: Model<Options>['check'],
): Model<Options, State> & Takes<Given> {
  const withFitted = <Result>(
    layout: Layout,
    settings: Options,
    { weights, probe }: State,
    use: (learner: Learner) => Result,
  ): Result =>
    disposing(architecture.create(layout, settings, { seed: 0, threads: 1, weights }), (learner) => {
      const size = probe.reduce((most, output) => Math.max(most, Math.abs(output)), 1e-3);
      if (
        probeOf(learner, layout, settings.lookback).every(
          (output, i) => Math.abs(output - probe[i]) <= 1e-3 * size,
        )
      )
        return use(learner);
      throw anotherNetwork();
    });

  return {
    options,
    check: (settings) => checkTraining(settings) ?? check?.(settings),
    inputs: ({ learn, scaler, range }) => ({
      ...(learn === 'level' ? { own: ['target-level'], usual: ['input-levels'] } : USUAL_INPUTS),
      scaler: { scaler, range },
    }),
    members: ({ seeds }) => seeds,
    warmStarts: ({ warmStart }) => warmStart,
    // A quarter more than the window, so that rows are left to learn from once a fifth is held out.
    fewestRows: (horizon, { lookback }) =>
      Math.max(lookback + Math.floor(Math.max(lookback - WARM_UP, 0) / 4), WARM_UP) +
      Math.max(120, 2 * horizon),

    fit(rows, { horizons, heldOutFrom, candidates, seed, threads, previous, pooled }, settings) {
      const { table, levels, scale } = rows;
      const head = headOf(settings);
      const layout = layoutOf(table.length, head, horizons);
      const lesson = head.teach(rows, layout.horizons, { heldOutFrom, candidates, pooled });
      const fitting = { cutoffs: range(firstCutoffOf(settings), heldOutFrom), loss: lesson.fitting };
      const heldOut = {
        cutoffs: range(heldOutFrom, levels.length),
        loss: lesson.heldOut,
        decides: lesson.stopsEarly,
      };
      const columns = table.map(({ name }) => name);
      const alike = previous?.scale === scale && JSON.stringify(previous.columns) === JSON.stringify(columns);
      const x = rowsOf(table, 0, levels.length);
      const learned = pooled as Learned | undefined;
      const start = { seed, threads, weights: (learned ?? (alike ? previous : undefined))?.weights };
      return disposing(architecture.create(layout, settings, start), (learner) => {
        const progress = learned?.progress ?? trained(learner, { x, fitting, heldOut }, settings, seed);
        const outputs = outputsAt(learner, x, heldOut.cutoffs, settings.lookback);
        return {
          columns,
          scale,
          weights: learner.weights(),
          probe: probeOf(learner, layout, settings.lookback),
          head: lesson.settle(outputs, heldOut.cutoffs, learned?.trust),
          progress,
        };
      });
    },

    pool(members, { columns, horizons, seed, threads, previous }, settings): Learned {
      const head = headOf(settings);
      const layout = layoutOf(columns, head, horizons);
      const course = pooledCourse(members, head, layout, firstCutoffOf(settings));
      const start = { seed, threads, weights: (previous as Learned | undefined)?.weights };
      return disposing(architecture.create(layout, settings, start), (learner) => {
        const progress = trained(learner, course, settings, seed);
        const trust = course.trustIn(outputsAt(learner, course.x, course.heldOut.cutoffs, settings.lookback));
        return { weights: learner.weights(), progress, trust };
      });
    },

    predict(rows, query, state, settings) {
      const { table, levels } = rows;
      const head = headOf(settings);
      const layout = layoutOf(table.length, head, query.horizons);
      const width = layout.horizons.length * layout.width;
      // Cutoffs with less than a window behind them keep outputs of zero, which is the head's baseline.
      const firstFull = Math.max(query.firstCutoff, settings.lookback - 1);
      const start = firstFull - settings.lookback + 1;
      const outputs = new Float32Array((levels.length - query.firstCutoff) * width);
      withFitted(layout, settings, state, (learner) => {
        const [x, cutoffs] = [
          rowsOf(table, start, levels.length),
          range(firstFull - start, levels.length - start),
        ];
        outputs.set(
          outputsAt(learner, x, cutoffs, settings.lookback),
          (firstFull - query.firstCutoff) * width,
        );
      });
      return head.outlooks(rows, query, outputs, state.head);
    },

    summarise: ({ weights, progress: { bestEpoch, training, heldOut } }) => ({
      figures: { epochs: training.length, bestEpoch, weights: weights.length },
      curves: { training, heldOut },
    }),

    blueprint(state, settings, horizons, wideningAt) {
      const head = headOf(settings);
      const layout = layoutOf(state.columns.length, head, horizons);
      return {
        ...layout,
        lookback: settings.lookback,
        body: withFitted(layout, settings, state, () => architecture.body(layout, settings)),
        weights: state.weights,
        readout: head.readout(state.head, layout.horizons.map(wideningAt)),
      };
    },
  };
}
