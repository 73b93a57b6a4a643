import { dot } from '@observablehq/plot';
import type { LeaderboardEntry, PanelResult, Verdict } from '@tapecast/engine';
import { commonKind, errorSaved, horizonInWords, isSquared, labelsOf, rowsOfEntry } from '@tapecast/words';
import { figure, type Panel } from '../charts/figure.ts';
import { COLOURS, GREY, horizontalRules, type Pen } from '../charts/pens.ts';
import { percentTick, wholeTick } from '../charts/ticks.ts';
import type { Content } from '../page/html.ts';

const PENS: Partial<Record<Verdict, Pen>> = {
  better: { label: 'Better', colour: COLOURS[0], shape: 'dot' },
  same: { label: 'Not clearly different', colour: GREY, shape: 'dot' },
  worse: { label: 'Worse', colour: COLOURS[1], shape: 'dot' },
};
const MOST_DOTS = 500;

/** `leaderboard` holds one model's entries. */
export function skillSpread(result: PanelResult, leaderboard: LeaderboardEntry[]): Content {
  const subjects = { point: labelsOf(result.predict, commonKind(result.series)).subject, interval: 'range' };
  const panels = leaderboard.flatMap((entry) =>
    (['point', 'interval'] as const).flatMap((aspect): Panel[] => {
      const dots = [...rowsOfEntry(result, entry, result.scores).values()]
        .flatMap(({ [aspect]: judged }) => {
          const pen = judged && PENS[judged.verdict];
          return pen && judged.skill !== null
            ? {
                skill: errorSaved(judged.skill, aspect === 'point' && isSquared(result.predict)),
                fill: pen.colour,
              }
            : [];
        })
        .sort((a, b) => b.skill - a.skill)
        .map((one, place) => ({ ...one, rank: place + 1 }));
      if (dots.length === 0) return [];
      const shown = dots.filter((_, place) => place % Math.ceil(dots.length / MOST_DOTS) === 0);
      const marks = [
        horizontalRules(0),
        dot(shown, { x: 'rank', y: 'skill', fill: 'fill', r: dots.length > 100 ? 1.5 : 3 }),
      ];
      return [
        {
          caption: `The ${subjects[aspect]}, ${horizonInWords(entry.horizon)} ahead`,
          plot: {
            height: 190,
            x: { label: 'Rank', tickFormat: wholeTick, inset: 8 },
            y: { tickFormat: percentTick },
            color: { type: 'identity' },
            marks,
          },
        },
      ];
    }),
  );
  return figure({
    title: `The skill of ${leaderboard[0].model}, series by series`,
    reading:
      'Each dot is one series, and its height the share of the simple guesses’ error that was saved. With no skill, about half would still lie above zero.',
    legend: Object.values(PENS),
    panels,
  });
}
