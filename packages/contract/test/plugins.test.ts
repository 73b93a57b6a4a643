import { catalogueWith, defineFeature, defineModel, defineStep } from '@tapecast/engine';
import { describe } from 'vitest';
import { keepsTheContract } from '../contract.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);

const swing = defineFeature({
  name: 'swing',
  options: { rows: 10 },
  compute: ({ values }, { options }) => ({
    swing: Array.from(values, (value, i) => (i < options.rows ? null : value - values[i - options.rows])),
  }),
});
const signs = defineStep({
  name: 'signs',
  fit: (table) => table.map(({ values }) => sum(values.filter(Number.isFinite)) / values.length),
  apply: (table, centres) =>
    table.map(({ name, values }, i) => ({
      name,
      values: values.map((value) => Math.sign(value - centres[i])),
    })),
});
const follow = defineModel({
  name: 'follow',
  options: { share: 0.001 },
  fit: ({ table }) => ({ column: table.length - 1 }),
  predict: ({ table, levels }, { horizons, firstCutoff }, { column }, { share }) =>
    horizons.map(() => ({
      mean: levels.slice(firstCutoff).map((_, i) => share * (table[column]?.values[firstCutoff + i] ?? 0)),
    })),
});

describe("a user's feature, step and model", () =>
  keepsTheContract({ model: 'follow' }, catalogueWith([swing, signs, follow]), {
    features: ['swing'],
    steps: ['signs'],
    stageOptions: { swing: { rows: 4 } },
  }));
