/** The least and the greatest value that a series can take, such as `0..100`. A side that is left out is open. */
export type ValueBounds = `${number | ''}..${number | ''}`;

/** Undefined unless the text is of that form, with the least below the greatest. */
export function parseBounds(text: unknown): [least: number, greatest: number] | undefined {
  const sides = typeof text === 'string' ? text.split('..') : [];
  const [least, greatest] = sides.map((side, i) =>
    side.trim() === '' ? (i ? Infinity : -Infinity) : Number(side),
  );
  return sides.length === 2 && least < greatest ? [least, greatest] : undefined;
}
