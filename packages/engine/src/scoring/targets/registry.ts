import { direction } from './direction.ts';
import { price } from './price.ts';
import { simpleReturn } from './simple-return.ts';
import { volatility } from './volatility.ts';

/** By the name that the option `predict` takes. */
export const TARGETS = { price, return: simpleReturn, direction, volatility };

export type Predict = keyof typeof TARGETS;
export const TARGET_NAMES = Object.keys(TARGETS) as Predict[];
export const DEFAULT_TARGET = 'price';
