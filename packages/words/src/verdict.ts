import {
  intervalLevelsOf,
  levelsKeyed,
  TARGETS,
  VERDICT_LEVELS,
  type BacktestResult,
  type Coverages,
  type Judgement,
  type Predict,
  type Score,
  type Target,
  type Verdict,
} from '@tapecast/engine';
import { listed, percent } from './figures.ts';
import { shownHorizons } from './horizons.ts';
import type { Passage } from './passage.ts';

export const ANSWERS: Record<Verdict, string> = {
  better: 'YES',
  same: 'no',
  worse: 'no, worse',
  'too-few': 'cannot tell',
};

/** What is judged, and the two baselines that it must beat. */
export const labelsOf = (predict: Predict): Target['labels'] => TARGETS[predict].labels;
export const FIXED_RANGE = 'one that assumes that risk never changes';

/** Where the loss is `squared`, it is the root that people take for the size of an error. */
export const errorSaved = (skill: number, squared: boolean): number =>
  squared ? 1 - Math.sqrt(1 - skill) : skill;

export function errorInWords(skill: number | null, squared: boolean): string {
  if (skill === null) return 'no figure';
  const gain = errorSaved(skill, squared);
  if (Math.abs(gain) < 0.0005) return 'the same error';
  const times = 1 - gain;
  if (times >= 100) return 'over 100 times the error';
  if (times >= 2) return `${times.toFixed(times < 10 ? 1 : 0)} times the error`;
  return `${percent(Math.abs(gain), 1)} ${gain < 0 ? 'more' : 'less'} error`;
}

export const isSquared = (predict: Predict): boolean => TARGETS[predict].loss.isSquared;

export const hasIntervals = (predict: Predict): boolean => TARGETS[predict].interval !== undefined;

export const verdictCell = ({ verdict, skill }: Judgement, squared: boolean): string =>
  verdict === 'too-few' ? ANSWERS[verdict] : `${ANSWERS[verdict]} (${errorInWords(skill, squared)})`;

/** Those that were asked for, if the scores have them. A saved model has those of its fit. */
export function coveredLevels(
  result: { level?: number[] },
  coverages: Coverages | null | undefined,
): number[] {
  const known = levelsKeyed(coverages ?? {}, 'coverage');
  const asked = intervalLevelsOf(result);
  return asked.every((level) => known.includes(level)) ? asked : VERDICT_LEVELS;
}

export const levelsInWords = (intervalLevels: number[]): string =>
  listed(intervalLevels.map((level) => `${level}%`));

/** With a decimal where the level is too near 100% to be told from it otherwise. */
export const coverageInWords = (coverage: number, level: number): string =>
  percent(coverage, level > 97 ? 1 : 0);

/** By the verdict's level. Over few outcomes an interval can miss often by chance, so there it takes more. */
const LEAST_COVERAGE = { tested: [0.7, 0.87], tooFew: [0.3, 0.5] };

function tooNarrow({ interval }: Score): boolean {
  const least = LEAST_COVERAGE[interval?.verdict === 'too-few' ? 'tooFew' : 'tested'];
  return VERDICT_LEVELS.some((level, i) => (interval?.[`coverage${level}`] ?? 1) < least[i]);
}

/** Past twice the baseline's squared error, a forecast lies further from the last value than the outcome does. */
const copiesLastValue = ({ lagging, point }: Score): boolean => lagging && (point.skill ?? 0) > -1;

export function verdictInWords(result: BacktestResult, model: string): Passage {
  const horizons = shownHorizons(result);
  const scores = result.scores.filter((score) => score.model === model && horizons.has(score.horizon));
  const { subject, naive, drift } = labelsOf(result.predict);
  const label = ({ horizon }: Score): string => horizons.get(horizon) ?? '';
  /** The sentence, with the horizons that pass the test in place of its @; or nothing if none does. */
  const say = (test: (score: Score) => boolean, sentence: string): string[] => {
    const passing = scores.filter(test);
    return passing.length === 0 ? [] : [sentence.replace('@', `at ${listed(passing.map(label))}`)];
  };
  const level = (verdict: Verdict) => (score: Score) => score.point.verdict === verdict;
  const range = (verdict: Verdict) => (score: Score) => score.interval?.verdict === verdict;

  const groups = [
    [
      ...say(level('better'), `The ${subject} has earned trust @: it beat both ${naive} and ${drift}.`),
      ...say(
        level('same'),
        `The ${subject} has not earned trust @: it did not clearly beat both ${naive} and ${drift}.`,
      ),
      ...say(
        (score) => score.lagging && level('same')(score),
        'That is common: it adds nothing to the last value, however good its chart looks.',
      ),
      ...say(level('worse'), `The ${subject} was worse than ${naive} @.`),
      ...say(
        (score) => copiesLastValue(score) && level('worse')(score),
        'Its forecast @ mostly repeats the last value, however good its chart looks.',
      ),
    ],
    [
      ...say(range('better'), `The range has earned trust @: it beat ${FIXED_RANGE}.`),
      ...say(range('same'), `The range has not earned trust @: it did not clearly beat ${FIXED_RANGE}.`),
      ...say(range('worse'), `The range was worse @ than ${FIXED_RANGE}.`),
      ...say(tooNarrow, 'It held far less often than it claims @, so allow for more.'),
    ],
    say(
      level('too-few'),
      'The test is too short to judge it @. More history or an earlier `from` would lengthen it.',
    ),
  ];
  const ranged = hasIntervals(result.predict);
  const intervalLevels = coveredLevels(result, scores.at(0)?.interval);
  const coverages = ({ interval }: Score): string =>
    listed(
      intervalLevels.flatMap((level) => {
        const coverage = interval?.[`coverage${level}`] ?? null;
        return coverage === null ? [] : coverageInWords(coverage, level);
      }),
    );
  const rows = [
    [
      'Ahead',
      `For the ${subject}`,
      ...(ranged
        ? [
            'For the range',
            `${levelsInWords(intervalLevels)} ${intervalLevels.length > 1 ? 'ranges' : 'range'} held`,
          ]
        : []),
    ],
    ...scores.map((score) => [
      label(score),
      verdictCell(score.point, isSquared(result.predict)),
      ...(score.interval ? [verdictCell(score.interval, false), coverages(score)] : []),
    ]),
  ];
  const paragraphs = groups.filter((group) => group.length > 0).map((group) => group.join(' '));
  return { title: `Has ${model} earned trust?`, rows, paragraphs };
}

export const BASELINES_ALONE = [
  'Only the simple guesses ran: naive repeats the recent past, and drift the average of all of it.',
  'They are the yardstick for other models, so they get no verdict here.',
];

export function hindsightInWords(
  result: Pick<BacktestResult, 'predict' | 'horizons' | 'hindsight'>,
  model: string,
): Passage[] {
  const horizons = shownHorizons(result);
  const inWords = (skill: number | null): string => errorInWords(skill, isSquared(result.predict));
  const rows = result.hindsight
    .filter((leak) => leak.model === model && horizons.has(leak.horizon))
    .map(({ horizon, skill, apparentSkill }) => [
      horizons.get(horizon) ?? '',
      inWords(skill),
      inWords(apparentSkill),
    ]);
  if (rows.length === 0) return [];
  const moral = 'Both are against the better baseline. Whatever hindsight gains is leak, not skill.';
  return [
    {
      title: 'What would looking ahead fake?',
      rows: [['Ahead', 'Honestly', 'With all rows in view'], ...rows],
      paragraphs: [moral],
    },
  ];
}
