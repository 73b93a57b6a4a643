import * as z from 'zod';
import { settingsSchema } from '../../backtest/settings/settings.ts';
import { flags } from '../../numeric/options/flags.ts';

const testSettings = z.strictObject({
  terms: z.enum(['constant', 'trend']).default('constant').register(flags, {
    flag: '--terms <terms>',
    help: 'constant or trend: what ADF and KPSS let the level return to (default: constant)',
  }),
  // `lags` is taken: in a config that serves every command, it holds the inputs' delays.
  testLags: z.int().min(0).optional().register(flags, {
    flag: '--lags <count>',
    help: 'the lags of ADF and KPSS (default: chosen from the data)',
  }),
  acfLags: z.int().min(1).optional().register(flags, {
    flag: '--acf-lags <count>',
    help: 'the lags of the ACF, the PACF, Ljung-Box and the ARCH test (default: by the number of rows)',
  }),
  period: z.int().min(2).optional().register(flags, {
    flag: '--period <rows>',
    help: 'the rows in the season to test (default: a year, a seven-day week or a day, by the spacing)',
  }),
});
export type TestSettings = z.output<typeof testSettings>;

export const diagnosisSettings = z.strictObject({
  target: z.string().optional().register(flags, {
    flag: '--target <name>',
    help: 'the series to diagnose (default: all)',
  }),
  ...settingsSchema.pick({ trainFrom: true, asOf: true }).shape,
  ...testSettings.shape,
});
export type DiagnosisSettings = z.output<typeof diagnosisSettings>;
