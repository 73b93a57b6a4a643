import type { ColumnLeak, ScriptAudit } from '@tapecast/sdk';
import { count, plural } from '@tapecast/words';
import { paragraph, table } from './text.ts';

/** With as many digits as it takes to tell the two apart. */
function shownPair(values: (number | string | null)[]): string[] {
  for (let digits = 5; ; digits++) {
    const texts = values.map((value) =>
      typeof value === 'number' ? String(Number(value.toPrecision(digits))) : (value ?? 'missing'),
    );
    if (texts[0] !== texts[1] || digits > 15) return texts;
  }
}

function leakRow({ column, kind, reach, wholePast, example }: ColumnLeak): string[] {
  const rows = reach === 1 ? 'the last row' : `the last ${plural(reach, 'row')}`;
  const extent = wholePast
    ? 'all of its past changes'
    : kind === 'missing'
      ? `missing in ${rows}`
      : `changes in ${rows}`;
  const values =
    column === null
      ? kind === 'missing'
        ? ['no row', 'a row']
        : ['a row', 'no row']
      : shownPair([example.onCut, example.onWhole]);
  return [column ?? '(whole rows)', extent, example.date, example.cut, ...values];
}

export function scriptAuditScreen({ source, cuts, columns, leaks, unsteady }: ScriptAudit): string {
  const head = paragraph(
    `Ran the command on ${source} and on ${cuts.length} cut ${cuts.length === 1 ? 'copy' : 'copies'}, the first ending on ${cuts[0]}.`,
  );
  const steady = columns.length - unsteady.length;
  if (leaks.length === 0) {
    const doubt = unsteady.length > 0 ? ` For ${plural(unsteady.length, 'other')} it cannot be told.` : '';
    return `${head}\n\nNo leak found: the past of ${plural(steady, 'column')} stayed the same.${doubt}`;
  }
  const title =
    leaks[0].column === null
      ? 'Leak: later rows decide which earlier ones are kept.'
      : `Leak: ${count(leaks.length)} of ${plural(columns.length, 'column')} saw the future.`;
  const advice = [
    leaks.some(({ wholePast }) => wholePast) &&
      'Where all of the past changes, look for a transform, a scaler or a fit on the whole series.',
    leaks.some(({ wholePast }) => !wholePast) &&
      'Where the last rows do, look for a negative shift, a centred window or a backward fill.',
    'If a column is the label, leave it out with --ignore.',
  ].filter(Boolean);
  const rows = [
    ['Column', 'Before a cut', 'For example', 'Cut after', 'On the cut', 'On all rows'],
    ...leaks.map(leakRow),
  ];
  return `${head}\n\n${title}\n${table(rows)}\n\n${paragraph(advice.join(' '), '  ')}`;
}
