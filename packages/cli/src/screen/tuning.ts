import type { TuneResult } from '@tapecast/sdk';
import {
  comparisonsInWords,
  howTested,
  judgedModels,
  searchInWords,
  targetInWords,
  treatmentInWords,
} from '@tapecast/words';
import { passageSection } from './passage.ts';
import { paragraph } from './text.ts';
import { treatmentSection } from './treatment.ts';
import { verdictSection } from './verdict.ts';

export function tuningScreen(result: TuneResult): string {
  const models = judgedModels(result);
  return [
    targetInWords(result),
    ...treatmentSection(treatmentInWords(result)),
    passageSection(searchInWords(result.search)),
    paragraph(howTested(result)),
    ...comparisonsInWords(result, models[0]).map(passageSection),
    verdictSection(result, models[0]),
  ].join('\n\n');
}
