import * as z from 'zod';
import { criterion } from '../../../numeric/estimation/criteria.ts';
import type { OptionConflict } from '../../../numeric/options/parse.ts';
import { rowCount } from '../../../numeric/schemas.ts';

const ERRORS = ['additive', 'multiplicative'] as const;
const TRENDS = ['none', 'additive', 'damped'] as const;
const SEASONS = ['none', ...ERRORS] as const;

export const etsOptions = z.strictObject({
  error: z.enum(ERRORS).optional().describe('additive or multiplicative; by default chosen'),
  trend: z.enum(TRENDS).optional().describe('none, additive or damped; by default chosen'),
  season: z.enum(SEASONS).optional().describe('none, additive or multiplicative; by default chosen'),
  criterion,
});

export type EtsSettings = z.output<typeof etsOptions>;

export const formSchema = z.object({
  error: z.enum(ERRORS),
  trend: z.enum(TRENDS),
  season: z.enum(SEASONS),
  /** 1 without a season. */
  period: rowCount.min(1),
});
export type Form = z.output<typeof formSchema>;

/** Indices in the parameter vector. From SEASON on come the initial seasonal states. */
export const [ALPHA, BETA, GAMMA, PHI, LEVEL, TREND, SEASON] = [0, 1, 2, 3, 4, 5, 6];

/** An additive error would be divided by a season near zero. */
const isUnstable = ({ error, season }: Partial<Form>): boolean =>
  error === 'additive' && season === 'multiplicative';

export const checkEts = (settings: EtsSettings): OptionConflict | undefined =>
  isUnstable(settings) ? ['error', 'multiplicative when the season is'] : undefined;

export const wantsSeason = ({ season }: EtsSettings): boolean | undefined => season && season !== 'none';

const LETTERS = { none: 'N', additive: 'A', damped: 'Ad', multiplicative: 'M' };

export const nameOf = ({ error, trend, season }: Form): string =>
  `ETS(${LETTERS[error]},${LETTERS[trend]},${LETTERS[season]})`;

export const kernelForm = ({ error, season, period }: Form): Int32Array =>
  Int32Array.of(Number(error === 'multiplicative'), Number(season === 'multiplicative'), period);

/** Those of the fifteen that the settings leave, the simplest first. */
export function formsOf(settings: EtsSettings, period: number, isPositive: boolean): Form[] {
  const among = <Kind>(given: Kind | undefined, all: readonly Kind[]): Kind[] =>
    given ? [given] : all.filter((kind) => isPositive || kind !== 'multiplicative');
  return among(settings.error, ERRORS)
    .flatMap((error) =>
      among(settings.trend, TRENDS).flatMap((trend) =>
        among(settings.season, period > 1 ? SEASONS : ['none' as const]).map((season) => ({
          error,
          trend,
          season,
          period: season === 'none' ? 1 : period,
        })),
      ),
    )
    .filter((form) => !isUnstable(form));
}

export const smoothingOf = ({ trend, season }: Form, parameters: Float64Array): Record<string, number> => ({
  alpha: parameters[ALPHA],
  ...(trend !== 'none' && { beta: parameters[BETA] }),
  ...(season !== 'none' && { gamma: parameters[GAMMA] }),
  ...(trend === 'damped' && { phi: parameters[PHI] }),
});
