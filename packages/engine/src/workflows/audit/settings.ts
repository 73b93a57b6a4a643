import type { Data } from '../../backtest/data/select-series.ts';
import type { Settings } from '../../backtest/settings/settings.ts';

export interface AuditSettings extends Partial<Pick<Settings, 'predict' | 'horizons' | 'target' | 'cost'>> {
  /** The series themselves, for their earlier history and their values at the cutoffs. */
  prices?: Data;
}
