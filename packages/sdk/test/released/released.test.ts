import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { predict } from '../../../../dist/index.js';
import { barSeries } from '../../../engine/test/synthetic.ts';

// These files were saved by released versions, beside what they forecast then. They must never be made anew.
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

it.each(['version-1', 'version-1-selected', 'version-1-classical', 'version-1-pooled'])(
  '%s opens, and forecasts as it did',
  async (name) => {
    const { forecasts } = await predict(beside(`${name}.tapecast`), {
      series: [barSeries('A', 900, 1), barSeries('B', 900, 2)],
    });
    const nearly = (value) => (typeof value === 'number' ? expect.closeTo(value, 3) : value);
    expect(forecasts).toEqual(
      JSON.parse(readFileSync(beside(`${name}.json`), 'utf8'), (_, value) => nearly(value)),
    );
  },
);
