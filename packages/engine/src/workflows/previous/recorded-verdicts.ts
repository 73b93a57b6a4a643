import * as z from 'zod';
import type { BacktestResult } from '../../backtest/result.ts';
import { BASELINES } from '../../scoring/predictions.ts';
import { VERDICTS, type Judgement } from '../../scoring/verdicts.ts';
import { KINDS } from '../../series/series.ts';

const judgement = z.object({ verdict: z.enum(VERDICTS), skill: z.number().nullable() });

/** What a later run compares with, and the tables cannot give: verdicts also rest on rows before the test. */
export const recordedVerdictsSchema = z.object({
  kind: z.enum(KINDS).optional(),
  scores: z.array(
    z.object({ model: z.string(), horizon: z.int(), point: judgement, interval: judgement.nullable() }),
  ),
});
export type RecordedVerdicts = z.output<typeof recordedVerdictsSchema>;

const recorded = ({ verdict, skill }: Judgement): z.output<typeof judgement> => ({ verdict, skill });

export const recordedScores = (scores: BacktestResult['scores']): RecordedVerdicts['scores'] =>
  scores
    .filter(({ model }) => !BASELINES.includes(model))
    .map(({ model, horizon, point, interval }) => ({
      model,
      horizon,
      point: recorded(point),
      interval: interval && recorded(interval),
    }));
