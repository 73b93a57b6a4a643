import type { BacktestResult, Judgement, Predict, Score, Verdict } from '@tapecast/engine';
import { shownHorizons } from './horizons.ts';
import { listed, percent } from './figures.ts';
import type { Passage } from './passage.ts';

export const ANSWERS: Record<Verdict, string> = {
  better: 'YES',
  same: 'no',
  worse: 'no, worse',
  'too-few': 'cannot tell',
};

const OF_PRICES = { subject: 'level', naive: '"no change"', drift: 'the average trend' };
/** What is judged, and the two simple guesses that it must beat. */
export const TERMS = {
  price: OF_PRICES,
  return: OF_PRICES,
  direction: { subject: 'direction', naive: 'a coin toss', drift: 'the share of past rises' },
  volatility: { subject: 'level', naive: 'recent volatility', drift: 'average volatility' },
};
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

export const isSquared = (predict: Predict): boolean => predict !== 'volatility';

export const verdictCell = ({ verdict, skill }: Judgement, squared: boolean): string =>
  verdict === 'too-few' ? ANSWERS[verdict] : `${ANSWERS[verdict]} (${errorInWords(skill, squared)})`;

function held({ interval }: Score): string {
  if (!interval || interval.coverage80 === null || interval.coverage95 === null) return '';
  return `${percent(interval.coverage80)} and ${percent(interval.coverage95)}`;
}

/** Over few outcomes a range can miss often by chance, so there it takes more. */
function tooNarrow({ interval }: Score): boolean {
  const [least80, least95] = interval?.verdict === 'too-few' ? [0.3, 0.5] : [0.7, 0.87];
  return (interval?.coverage80 ?? 1) < least80 || (interval?.coverage95 ?? 1) < least95;
}

/** Past twice the baseline's squared error, a forecast lies further from the last value than the outcome does. */
const copiesLastValue = ({ lagging, point }: Score): boolean => lagging && (point.skill ?? 0) > -1;

export function verdictInWords(result: BacktestResult, model: string): Passage {
  const horizons = shownHorizons(result);
  const scores = result.scores.filter((score) => score.model === model && horizons.has(score.horizon));
  const { subject, naive, drift } = TERMS[result.predict];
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
      'The test is too short to judge it @. More history or an earlier --from would lengthen it.',
    ),
  ];
  const ranged = result.predict !== 'direction';
  const rows = [
    ['Ahead', `For the ${subject}`, ...(ranged ? ['For the range', '80% and 95% ranges held'] : [])],
    ...scores.map((score) => [
      label(score),
      verdictCell(score.point, isSquared(result.predict)),
      ...(score.interval ? [verdictCell(score.interval, false), held(score)] : []),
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
