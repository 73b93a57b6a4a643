import type { ForecastResult } from '@tapecast/sdk';
import { forecastInWords } from '@tapecast/words';
import { table } from './text.ts';

export function forecastSection(result: ForecastResult, model: string): string {
  const { title, rows } = forecastInWords(result, model);
  return `${title}\n${table(rows)}`;
}
