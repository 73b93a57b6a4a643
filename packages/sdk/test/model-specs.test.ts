import { arima, hybrid, lstm } from 'tapecast';
import { expect, it } from 'vitest';

it('makes a hybrid of two specs', () => {
  expect(hybrid(arima({ order: [1, 1, 0] }), lstm({ units: 8 }), { combine: 'multiply' })).toEqual({
    model: 'arima*lstm',
    name: 'arima*lstm',
    first: { order: [1, 1, 0] },
    second: { units: 8 },
  });
});
