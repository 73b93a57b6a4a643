export const ODD_NUMBERS = [
  0,
  -0,
  1,
  -1,
  2,
  0.5,
  -1e9,
  1e-300,
  1e9,
  2 ** 31,
  2 ** 53 - 1,
  1e308,
  NaN,
  Infinity,
  -Infinity,
];
const ODD_WORDS = [
  '',
  ' ',
  'x',
  '0',
  '1w',
  '9999y',
  '0000-00-00',
  '__proto__',
  'constructor',
  'é\0\n',
  'x'.repeat(300),
];

/** Anything that JSON or YAML can hold. */
export function oddValue(dice) {
  return dice.pick([
    () => dice.pick(ODD_NUMBERS),
    () => dice.pick(ODD_NUMBERS),
    () => dice.pick(ODD_WORDS),
    () => dice.pick([null, true, false, [], {}, { toString: 1 }]),
    () => dice.several(1, 3, () => oddValue(dice)),
    () => ({ [dice.pick(ODD_WORDS)]: oddValue(dice) }),
  ])();
}

const ODD_BYTES = [[0], [0xff], [0x7f], [0x80], [0xff, 0xff, 0xff, 0x7f], [0xfe, 0xff, 0xff, 0xff, 0x0f]];

/** As a bad disk or a broken download leaves them. */
export function withBytesMutated(dice, content) {
  let bytes = Buffer.from(content);
  for (let left = dice.between(1, 3); left > 0; left--) {
    const [at, other] = [dice.between(0, bytes.length), dice.between(0, bytes.length)];
    const replaced = (count, by) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(by), bytes.subarray(at + count)]);
    const overwritten = (by) => replaced(by.length, by);
    bytes = dice.pick([
      () => overwritten([bytes[at] ^ (1 << dice.between(0, 7))]),
      () => overwritten([bytes[at] ^ (1 << dice.between(0, 7))]),
      () => overwritten([dice.between(0, 255)]),
      () => overwritten(dice.pick(ODD_BYTES)),
      () => replaced(dice.between(1, 20), []),
      () => replaced(0, bytes.subarray(other, other + dice.between(1, 50))),
      () => bytes.subarray(0, at),
    ])();
  }
  return bytes;
}

const ODD_TOKENS = [
  ...['', '"', ',', ';', '\t', '\n', '\r', '-', '.', '%', '(', '{', '[', ']', ':', '<', '&a', '*a', '\ufeff'],
  ...[
    '0',
    '00',
    '13',
    '32',
    '60',
    '9999',
    '-1',
    '1e308',
    '-1e308',
    '1e999',
    '1e-320',
    '99999999999999999',
    '1048576',
  ],
  ...[
    'NaN',
    'null',
    '#N/A',
    'Infinity',
    'Date',
    'Close',
    'Ticker',
    'Feb',
    'Q5',
    'Z',
    '+99:99',
    'ZZZ9',
    '__proto__',
    'constructor',
  ],
];

/** As a careless edit leaves it: words, numbers and marks are swapped, repeated or put in. */
export function withTextMutated(dice, text) {
  const tokens = dice.chance(0.2) ? text.split(/(?<=\n)/) : text.match(/[\p{L}\d]+|[^]/gu);
  for (let left = dice.between(1, 4); left > 0; left--) {
    const at = dice.between(0, dice.chance(0.3) ? Math.min(20, tokens.length - 1) : tokens.length - 1);
    tokens[at] = dice.pick([
      () => dice.pick(ODD_TOKENS),
      () => dice.pick(ODD_TOKENS),
      () => dice.pick(ODD_TOKENS) + tokens[at],
      () => dice.pick(tokens),
      () =>
        tokens
          .slice(at, at + dice.between(2, 8))
          .join('')
          .slice(0, 50)
          .repeat(dice.pick([2, 30, 3000])),
      () => tokens[at].slice(0, 100).repeat(dice.pick([2, 30, 20_000])),
    ])();
  }
  return tokens.join('');
}

const hasParts = (value) => typeof value === 'object' && value !== null && Object.keys(value).length > 0;

/** Replaces one value somewhere within `whole` by what `change` makes of it. Says which, and by what. */
export function mutateField(dice, whole, change) {
  const path = [];
  for (let owner = whole; ; owner = owner[path.at(-1)]) {
    const key = dice.pick(Object.keys(owner));
    path.push(key);
    if (ArrayBuffer.isView(owner[key]) || !hasParts(owner[key]) || dice.chance(0.15))
      return { [path.join('.')]: (owner[key] = change(owner[key])) };
  }
}

/** Mostly of the same type, so that it gets past the first check. */
export function misfitFor(dice, value) {
  if (dice.chance(0.25)) return dice.chance(0.3) ? undefined : oddValue(dice);
  if (typeof value === 'number') return dice.pick([...ODD_NUMBERS, value + 1, value - 1, -value, 7 * value]);
  if (typeof value === 'boolean') return !value;
  if (Array.isArray(value)) return dice.pick([[], value.slice(1), [...value, ...value], value.toReversed()]);
  if (!ArrayBuffer.isView(value)) return oddValue(dice);
  return dice.pick([
    () => value.slice(0, dice.pick([0, 1, value.length >> 1, -1])),
    () => value.constructor.from([...value, ...value.slice(0, dice.pick([1, value.length]))]),
    () => dice.pick([Float32Array, Float64Array, Int32Array, Uint8Array, Array]).from(value),
    () => value.slice().fill(dice.pick(ODD_NUMBERS)),
    () => value.map((held) => (dice.chance(2 / value.length) ? dice.pick(ODD_NUMBERS) : held)),
  ])();
}
