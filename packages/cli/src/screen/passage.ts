import type { Passage } from '@tapecast/words';
import { paragraph, table } from './text.ts';

export const passageSection = ({ title, rows, paragraphs }: Passage): string =>
  [title, ...(rows.length > 0 ? [table(rows)] : []), ...paragraphs.map((text) => paragraph(text, '  '))].join(
    '\n',
  );
