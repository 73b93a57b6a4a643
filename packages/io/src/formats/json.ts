import { limits, messageOf, TapecastError } from '@tapecast/engine';
import { assertWithin, type Sheet } from './cell-table.ts';
import { sheetsIn } from './records.ts';

export const looksLikeJson = (text: string): boolean =>
  /^\s*(\{\s*["}]|\[\s*[[{\]])/.test(text.slice(0, 1000));

/** One JSON value, or one on each line. */
export function jsonSheets(text: string, source: string, stem: string): Sheet[] {
  assertWithin(source, text.length, limits.documentBytes, 'characters of JSON');
  const byLine = /^\s*\{.*\}\s*[\r\n]\s*\{/.test(text.slice(0, limits.lineCharacters));
  // Python writes these ablation, though JSON has no such words.
  const strict = /NaN|Infinity/.test(text)
    ? text.replace(/"(?:[^"\\]|\\.)*"|(NaN|-?Infinity)/g, (match, bare) => (bare ? 'null' : match))
    : text;
  let value: unknown;
  try {
    value = JSON.parse(byLine ? `[${strict.trim().replace(/[\r\n]\s*/g, ',')}]` : strict);
  } catch (cause) {
    throw new TapecastError(
      'bad-input',
      `${source} is not valid JSON: ${messageOf(cause).replace(/\s+/g, ' ')}`,
      { cause },
    );
  }
  return sheetsIn(value, source, stem);
}
