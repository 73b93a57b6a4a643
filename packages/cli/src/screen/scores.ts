import { scoresInWords, type Scored } from '@tapecast/words';
import { passageSection } from './passage.ts';

/** What `--scores` adds to the screen. */
export function scoresScreen(result: Scored): string {
  const sections = Object.values(scoresInWords(result)).flat().map(passageSection);
  return sections.join('\n\n') || 'No outcome is known yet, so there are no scores. Give an earlier --from.';
}
