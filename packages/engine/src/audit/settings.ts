import type { Data } from '../backtest/selection.ts';
import type { Settings } from '../options/settings.ts';

export interface AuditSettings extends Partial<Pick<Settings, 'predict' | 'horizons' | 'target' | 'cost'>> {
  /** The series themselves, for their earlier history and their values at the cutoffs. */
  prices?: Data;
}
