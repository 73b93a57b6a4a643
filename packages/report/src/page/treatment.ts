import { remarks } from './blocks.ts';
import type { Content } from './html.ts';
import { inFlags } from './in-flags.ts';

export const treatment = (sentences: string[]): Content =>
  remarks('How the data were taken', sentences.map(inFlags));
