import { loadAddon } from '@tapecast/native';
import { expect, it } from 'vitest';
import { CLASSES, FUNCTIONS } from './addon-calls.ts';
import { campaign } from './campaign.ts';
import { misfitFor, mutateField } from './mutations.ts';

const { fuzz } = campaign('RangeError');

const check = ({ repeats }) => expect(repeats, 'the same call gives the same bits').toBe(true);

/** A third of the calls are left whole, so that the kernels behind the checks are reached too. */
function spoil(dice, args) {
  const endless = () => Object.assign([], { length: 2 ** 32 - 1 });
  if (args.length === 0 || dice.chance(0.35)) return args;
  mutateField(dice, args, (value) => (dice.chance(0.03) ? endless() : misfitFor(dice, value)));
  return args;
}

it('knows how to call all that the addon exports', () => {
  expect(Object.keys({ ...FUNCTIONS, ...CLASSES }).sort()).toEqual(Object.keys(loadAddon()).sort());
});

for (const [name, argumentsOf] of Object.entries(FUNCTIONS)) {
  fuzz(`${name} answers or refuses odd arguments`, 150, (dice) => ({
    call: ['addon', dice.between(0, 5), name, spoil(dice, argumentsOf(dice))],
    check,
  }));
}

for (const [name, useOf] of Object.entries(CLASSES)) {
  fuzz(`${name} answers or refuses odd arguments and calls out of order`, 400, (dice) => {
    const { args, methodCalls } = useOf(dice);
    const calls = methodCalls
      .flatMap((call) => (dice.chance(0.15) ? dice.several(0, 2, () => dice.pick(methodCalls)) : [call]))
      .map((call) => structuredClone(call))
      .map(([method, ...given]) => [method, ...(dice.chance(0.2) ? spoil(dice, given) : given)]);
    return {
      call: ['addon', dice.between(0, 5), name, dice.chance(0.3) ? spoil(dice, args) : args, calls],
      check,
    };
  });
}
