const WIDTH = 100;

/** Users' text must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');

export const count = (value: number): string => value.toLocaleString('en-US');

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

export function percent(share: number, decimals = 0, signed = false): string {
  const text = Math.abs(100 * share).toFixed(decimals);
  return `${Number(text) === 0 ? '' : share < 0 ? '-' : signed ? '+' : ''}${text}%`;
}

/** Five significant digits of `like`, so that a column of values lines up. */
export function amount(value: number, like = value): string {
  const digits = like === 0 ? 1 : Math.floor(Math.log10(Math.abs(like))) + 1;
  if (digits > 15 || digits < -8) return value.toPrecision(5);
  const decimals = digits > 5 ? 0 : Math.max(5 - digits, 2);
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export const listed = (items: string[], word = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items[items.length - 1]}`;

export function paragraph(text: string, indent = ''): string {
  const lines = [''];
  for (const word of text.split(' ')) {
    const last = lines[lines.length - 1];
    if (last !== '' && indent.length + last.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = last === '' ? word : `${last} ${word}`;
  }
  return lines.map((line) => indent + line).join('\n');
}

export function table(rows: string[][], indent = '  '): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column]))
          .join('   ')
          .trimEnd(),
    )
    .join('\n');
}
