import * as z from 'zod';
import { criterion } from '../../../numeric/estimation/criteria.ts';
import type { OptionConflict } from '../../../numeric/options/parse.ts';
import { upTo } from './orders.ts';

const triple = (most: number[], example: string): z.ZodOptional<z.ZodType<number[], readonly number[]>> =>
  z
    .custom<readonly number[]>(
      (value) =>
        Array.isArray(value) &&
        value.length === 3 &&
        value.every((order, i) => Number.isInteger(order) && order >= 0 && order <= most[i]),
      `three whole numbers, such as ${example}, of at most ${most.join(', ')}`,
    )
    .transform((orders) => [...orders])
    .optional();

export const arimaOptions = z.strictObject({
  order: triple([50, 2, 50], '1,1,1').describe('p,d,q; by default searched for'),
  seasonal: triple([4, 2, 4], '0,1,1').describe(
    'P,D,Q; by default searched for, or none if `order` is given',
  ),
  d: upTo(2).optional().describe('the differences, where the order is searched for; by default by KPSS'),
  D: upTo(1).optional().describe("the seasonal differences, likewise; by default by the season's strength"),
  constant: z
    .boolean()
    .optional()
    .describe(
      'a mean, or after one difference a drift; by default searched for, or with `order` a mean alone',
    ),
  criterion,
});

export type ArimaSettings = z.output<typeof arimaOptions>;

export function checkArima({ order, seasonal, d, D }: ArimaSettings): OptionConflict | undefined {
  if (order && d !== undefined) return ['d', 'left out when `order` is given'];
  if ((order ?? seasonal) && D !== undefined) return ['D', 'left out when `order` or `seasonal` is given'];
  return undefined;
}

/** Whether the options themselves ask for a season, or rule one out. */
export function wantsSeason({ order, seasonal, D }: ArimaSettings): boolean | undefined {
  if (seasonal) return seasonal.some((count) => count > 0);
  return order ? false : D ? true : undefined;
}
