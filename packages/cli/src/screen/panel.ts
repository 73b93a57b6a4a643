import {
  BASELINES_ALONE,
  panelComparisonsInWords,
  panelInWords,
  rankingInWords,
  shownStandings,
  standingsInWords,
  type TestedPanel,
} from '@tapecast/words';
import { passageSection } from './passage.ts';
import { paragraph } from './text.ts';

const MOST_RANKED = 28;

/** The screen of a run with `--each`. */
export function panelScreen(result: TestedPanel): string {
  const sections = [...shownStandings(result)].flatMap(([model, standings]) => [
    passageSection(standingsInWords(result, standings)),
    ...panelComparisonsInWords(result, model).map((sentence) => paragraph(sentence)),
    passageSection(rankingInWords(result, standings[0], MOST_RANKED)),
  ]);
  return [
    paragraph(panelInWords(result)),
    ...(sections.length > 0 ? sections : [BASELINES_ALONE.join('\n')]),
    '--json and --out have every series at every horizon.',
  ].join('\n\n');
}
