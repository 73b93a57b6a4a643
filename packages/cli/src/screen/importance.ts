import { byImportance, type BacktestResult, type Importance } from '@tapecast/sdk';
import { percent, shownHorizons, TARGET_IMPORTANCE } from '@tapecast/words';
import { paragraph, table } from './text.ts';

const MOST_SHOWN = 10;

const cell = ({ point, interval }: Importance): string =>
  [point, ...(interval === null ? [] : [interval])].map((share) => percent(share, 1, true)).join(' / ');

/** The groups, then the series that matter most at any horizon. */
export function importanceSection(result: BacktestResult, model: string): string[] {
  const horizons = shownHorizons(result);
  const entries = result.importance.filter((entry) => entry.model === model && horizons.has(entry.horizon));
  if (entries.length === 0) return [];

  const rowsOf = (kind: Importance['kind']): string[][] => {
    const own = entries.filter((entry) => entry.kind === kind);
    const names = new Set(own.toSorted(byImportance).map(({ name }) => name));
    return [...names].map((name) => [
      kind === 'group' ? `${name} (group)` : name,
      ...own.filter((entry) => entry.name === name).map(cell),
    ]);
  };
  const rows = [
    ['Series', ...horizons.values()],
    ...rowsOf('group'),
    ...rowsOf('series').slice(0, MOST_SHOWN),
  ];
  const loss = entries[0].interval === null ? 'loss' : 'loss of the level / of the range';
  const legend = `How much the ${loss} grew on the tested rows when a series was shuffled. Near zero or below, it did not help. ${TARGET_IMPORTANCE}`;
  return [`What mattered to ${model}?\n${table(rows)}\n${paragraph(legend, '  ')}`];
}
