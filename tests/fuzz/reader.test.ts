import { gzipSync } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { campaign } from './campaign.ts';
import { misfitFor, mutateField, withBytesMutated, withTextMutated } from './mutations.ts';
import { expectSoundSeries } from './soundness.ts';
import { csv, jsonValue, parquet, xlsx } from './tables.ts';

const { fuzz, write } = campaign();

const OPTIONS = [
  { dateOrder: 'dmy' },
  { decimal: 'comma' },
  { dateColumn: 'Close' },
  { valueColumn: '2' },
  { sheet: 'Notes' },
];

const reading = (contentOf) => (dice) => {
  const content = contentOf(dice);
  const options = dice.chance(0.15) ? dice.pick(OPTIONS) : {};
  return {
    call: ['read', write('prices', content), options],
    check: expectSoundSeries,
    shown: [content, options],
  };
};

/** With a fixed date, so that a seed gives the same bytes. */
const zipped = (files) => zipSync(files, { mtime: '2020-01-15T12:00' });

function editedJson(dice) {
  const value = jsonValue(dice);
  mutateField(dice, value, (held) => misfitFor(dice, held));
  const byLine = Array.isArray(value) && dice.chance(0.3);
  return byLine ? value.map((record) => JSON.stringify(record)).join('\n') : JSON.stringify(value);
}

function editedWorkbook(dice) {
  const files = unzipSync(xlsx(dice));
  const name = dice.chance(0.6) ? 'xl/worksheets/sheet1.xml' : dice.pick(Object.keys(files));
  return zipped({ ...files, [name]: strToU8(withTextMutated(dice, strFromU8(files[name]))) });
}

const packed = (dice) =>
  dice.pick([
    () => gzipSync(csv(dice)),
    () => zipped({ 'inner.csv': strToU8(csv(dice)) }),
    () => zipped(unzipSync(xlsx(dice))),
  ])();

fuzz(
  'reads or refuses edited CSV',
  2000,
  reading((dice) => withTextMutated(dice, csv(dice))),
);
fuzz(
  'reads or refuses damaged CSV',
  500,
  reading((dice) => withBytesMutated(dice, csv(dice))),
);
fuzz('reads or refuses JSON with odd fields', 700, reading(editedJson));
fuzz(
  'reads or refuses edited JSON',
  500,
  reading((dice) => withTextMutated(dice, JSON.stringify(jsonValue(dice)))),
);
fuzz('reads or refuses edited workbooks', 400, reading(editedWorkbook));
fuzz(
  'reads or refuses damaged archives',
  500,
  reading((dice) => withBytesMutated(dice, packed(dice))),
);
fuzz(
  'reads or refuses damaged Parquet',
  1000,
  reading((dice) => withBytesMutated(dice, parquet(dice))),
);
