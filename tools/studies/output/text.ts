import type { Section, Table } from '../study.ts';

function tableAsText({ title, head, rows }: Table): string {
  const all = [head, ...rows];
  const widths = head.map((_, column) => Math.max(...all.map((row) => row[column].length)));
  const lines = all.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join('   '));
  return [title, ...lines.map((line) => `  ${line.trimEnd()}`)].join('\n');
}

export const sectionAsText = ({ title, findings, tables }: Section): string =>
  ['', `== ${title}`, findings.join('\n'), ...tables.map((table) => `\n${tableAsText(table)}`), ''].join(
    '\n',
  );
