import { inspect } from 'node:util';
import { deriveSeed } from '@tapecast/engine';
import { sandbox } from '@tapecast/testing';
import { afterAll, expect, it } from 'vitest';
import { confined, HANGS } from './confined.ts';
import { diceOf } from './dice.ts';

const { FUZZ_SEED = '1', FUZZ_TIMES = '1', FUZZ_CASE } = process.env;
const MOST_FAILURES = 200;

/** What JavaScript and C++ say of a bug or a lack of memory, which tells a user nothing. */
const UNHELPFUL =
  /Cannot read properties|is not a function|is not iterable|Invalid (typed )?array length|call stack|allocation failed|bad_alloc/;

function expectClear({ name, message, stack }, refusal) {
  if (name !== refusal) throw new Error(stack);
  expect(message, message).not.toMatch(UNHELPFUL);
  expect(message, 'a sentence').toMatch(/\S+ \S+ \S+/);
}

/**
 * Gives `fuzz(title, cases, make)`, which declares a test. `make(dice)` gives a case: a `call` of a task in subject.js,
 * a `check` of its result, and what to have `shown` if it fails. A case passes with a sound result or a clear refusal.
 */
export function campaign(refusal = 'TapecastError') {
  const { path, write } = sandbox();
  const subject = confined(path(''));
  afterAll(subject.stop);

  function fuzz(title, cases, make) {
    it(title, { timeout: 0 }, async () => {
      const numbers = FUZZ_CASE ? [Number(FUZZ_CASE)] : Array(Math.ceil(cases * Number(FUZZ_TIMES))).keys();
      const faults = new Map();
      let [results, failures] = [0, 0];
      for (const number of numbers) {
        const { call, check, shown = call } = make(diceOf(deriveSeed(FUZZ_SEED, title, number)));
        try {
          const { result, error } = await subject.run(...call);
          if (error) expectClear(error, refusal);
          else check(result);
          if (!error) results++;
        } catch ({ message }) {
          const kind = message.split('\n', 2).join().replace(/\d+/g, '');
          const repeat = `FUZZ_SEED=${FUZZ_SEED} FUZZ_CASE=${number} npm run ${process.env.ASAN_OPTIONS ? 'test:clang' : 'test:fuzz'} -- -t '${title}'`;
          const input = inspect(shown, {
            depth: 5,
            maxArrayLength: 8,
            maxStringLength: 600,
            breakLength: 150,
          });
          if (!faults.has(kind)) faults.set(kind, `${repeat}\n${input}\n${message.slice(0, 3000)}`);
          if (++failures === MOST_FAILURES || message === HANGS) break;
        }
      }
      if (faults.size > 0) expect.fail(`\n${[...faults.values()].join('\n\n')}`);
      // Cases that are all refused test nothing but the first check.
      if (!FUZZ_CASE) expect(results, 'the cases that gave a result').toBeGreaterThan(0);
    });
  }
  return { fuzz, write };
}
