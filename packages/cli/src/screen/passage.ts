import type { Passage } from '@tapecast/words';
import { paragraph, table } from './text.ts';

export const passageSection = ({ title, rows, paragraphs }: Passage): string =>
  [title, table(rows), ...paragraphs.map((text) => paragraph(text, '  '))].join('\n');
