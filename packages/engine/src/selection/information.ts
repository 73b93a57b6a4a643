import * as z from 'zod';
import { native } from '../kernels/addon.ts';
import { ranked, selector, standardColumns, standardised } from './selector.ts';

/** Drops the columns that share least information with the outcome, and puts the most informative first. */
export const information = selector(
  z.strictObject({
    drop: z.number().min(0).max(1).default(0.4).describe('share of the columns that is dropped'),
  }),
  true,
  (table, { outcome, threads }, { drop }) => {
    const nats = native((addon) =>
      addon.mutualInformation(standardColumns(table), standardised(outcome.values), threads),
    );
    const kept = ranked(nats).slice(0, Math.max(table.length - Math.floor(drop * table.length), 1));
    return { kept, scores: kept.map((index) => nats[index]) };
  },
);
