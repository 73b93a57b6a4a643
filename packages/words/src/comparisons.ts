import type { BacktestResult, Comparison } from '@tapecast/engine';
import { shownHorizons } from './horizons.ts';
import type { Passage } from './passage.ts';
import { isSquared, labelsOf, verdictCell } from './verdict.ts';

const titleOf = ({ kind, model, against }: Comparison): string =>
  kind === 'inputs' ? `Did the inputs help ${model}?` : `Did ${model} beat ${against}?`;

const WITHOUT_INPUTS = 'This is against the same model without the inputs and features that were added.';

/** One for each that the model was compared with. */
export function comparisonsInWords(result: BacktestResult, model: string): Passage[] {
  const horizons = shownHorizons(result);
  const own = result.comparisons.filter((entry) => entry.model === model && horizons.has(entry.horizon));
  return [...new Set(own.map(titleOf))].map((title) => {
    const entries = own.filter((entry) => titleOf(entry) === title);
    const ranged = entries.some(({ interval }) => interval);
    const rows = entries.map(({ horizon, point, interval }) => [
      horizons.get(horizon) ?? '',
      verdictCell(point, isSquared(result.predict)),
      ...(interval ? [verdictCell(interval, false)] : ranged ? [''] : []),
    ]);
    const head = [
      'Ahead',
      `For the ${labelsOf(result.predict).subject}`,
      ...(ranged ? ['For the range'] : []),
    ];
    return { title, rows: [head, ...rows], paragraphs: entries[0].kind === 'inputs' ? [WITHOUT_INPUTS] : [] };
  });
}
