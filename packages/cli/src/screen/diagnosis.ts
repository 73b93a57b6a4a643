import type { Diagnosis, SeriesDiagnosis } from '@tapecast/sdk';
import { diagnosesInBrief, diagnosisInWords, MOST_IN_FULL } from '@tapecast/words';
import { paragraph, table } from './text.ts';

const LABEL_WIDTH = 13;

function inFull(diagnosis: SeriesDiagnosis): string {
  const { title, rows, paragraphs } = diagnosisInWords(diagnosis);
  const lines = rows
    .slice(1)
    .map(
      ([label, figures, meaning]) =>
        `  ${label.padEnd(LABEL_WIDTH)}${figures}\n${paragraph(meaning, ' '.repeat(LABEL_WIDTH + 2))}`,
    );
  return [title, ...paragraphs, '', ...lines].join('\n');
}

function inBrief(all: SeriesDiagnosis[]): string {
  const {
    rows,
    paragraphs: [key],
  } = diagnosesInBrief(all);
  return `${table(rows, '')}\n\n${paragraph(key)}`;
}

export const diagnosisScreen = ({ series }: Diagnosis): string =>
  series.length > MOST_IN_FULL ? inBrief(series) : series.map(inFull).join('\n\n');
