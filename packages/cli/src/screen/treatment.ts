import type { Treatment } from '@tapecast/words';
import { inFlags } from '../wording.ts';
import { bullets } from './text.ts';

export const treatmentSection = ({ sentences }: Treatment): string[] =>
  sentences.length > 0 ? [bullets(sentences.map(inFlags))] : [];
