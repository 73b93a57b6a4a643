import type { BacktestResult, Finding } from '@tapecast/sdk';
import { plural } from '@tapecast/words';
import { paragraph, printable } from './screen/text.ts';

const MOST_REMARKS = 8;

export const print = (text: string): boolean => process.stdout.write(`${printable(text)}\n`);
export const printJson = (value: object): boolean =>
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
/** A Redis URL that was put in the wrong place comes back in the complaint about it. */
const withoutLogins = (text: string): string => text.replace(/(rediss?:\/+)\S*@/gi, '$1***@');
export const warn = (text: string): boolean => process.stderr.write(`${printable(withoutLogins(text))}\n`);

function warnOfFirst(label: string, texts: string[], noun: string, lister: string): void {
  for (const text of texts.slice(0, MOST_REMARKS)) warn(paragraph(`${label}: ${text}`));
  const unsaid = texts.length - MOST_REMARKS;
  if (unsaid > 0) warn(`${label}: ${lister} lists ${plural(unsaid, `more ${noun}`)}.`);
}

export const warnOf = (findings: Finding[]): void =>
  warnOfFirst(
    'Data',
    findings.map(({ message }) => message),
    'finding',
    '`tapecast inspect`',
  );

export function remarkOn({
  findings,
  notes,
  failed,
}: Pick<BacktestResult, 'findings' | 'notes' | 'failed'>): void {
  warnOf(findings);
  warnOfFirst('Note', notes, 'note', '--json');
  const failures = failed.map(({ series, model, message }) => `${model} on ${series}. ${message}`);
  warnOfFirst('Failed', failures, 'failure', '--json');
  if (failed.length > 0) process.exitCode = 3;
}
