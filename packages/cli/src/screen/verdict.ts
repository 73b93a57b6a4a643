import type { BacktestResult, Judgement, Score, Verdict } from '@tapecast/sdk';
import { shownHorizons } from './horizons.ts';
import { listed, paragraph, percent, table } from './text.ts';

const ANSWERS: Record<Verdict, string> = {
  better: 'YES',
  same: 'no',
  worse: 'no, worse',
  'too-few': 'cannot tell',
};

const OF_PRICES = { subject: 'level', naive: '"no change"', drift: 'the average trend' };
const WORDS = {
  price: OF_PRICES,
  return: OF_PRICES,
  direction: { subject: 'direction', naive: 'a coin toss', drift: 'the share of past rises' },
  volatility: { subject: 'level', naive: 'recent volatility', drift: 'average volatility' },
};

function cell({ verdict, skill }: Judgement): string {
  if (verdict === 'too-few' || skill === null) return ANSWERS[verdict];
  const size =
    skill < -9 ? 'over 10 times the' : `${percent(Math.abs(skill), 1)} ${skill < 0 ? 'more' : 'less'}`;
  return `${ANSWERS[verdict]} (${skill === 0 ? 'the same' : size} error)`;
}

function held({ interval }: Score): string {
  if (!interval || interval.coverage80 === null || interval.coverage95 === null) return '';
  return `${percent(interval.coverage80)} and ${percent(interval.coverage95)}`;
}

export function verdictSection(result: BacktestResult, model: string): string {
  const horizons = shownHorizons(result);
  const scores = result.scores.filter((score) => score.model === model && horizons.has(score.horizon));
  const { subject, naive, drift } = WORDS[result.predict];
  const label = ({ horizon }: Score): string => horizons.get(horizon) ?? '';
  const tested = scores.filter(({ point }) => point.verdict !== 'too-few');
  /** The sentence for the horizons that pass the test, if there are any. */
  const say = (test: (score: Score) => boolean, sentence: (where: string) => string): string[] => {
    const passing = scores.filter(test);
    return passing.length === 0 ? [] : [sentence(`at ${listed(passing.map(label))}`)];
  };

  const level = [
    ...say(
      ({ point }) => point.verdict === 'better',
      (at) => `The ${subject} has earned trust ${at}: it beat both ${naive} and ${drift}.`,
    ),
    ...say(
      ({ point }) => point.verdict === 'same',
      (at) =>
        `The ${subject} has not earned trust ${at}: it did not clearly beat both ${naive} and ${drift}.`,
    ),
    ...say(
      ({ point }) => point.verdict === 'worse',
      (at) => `The ${subject} was worse than ${naive} ${at}.`,
    ),
    ...(tested.some(({ lagging }) => lagging)
      ? [
          'That is usual for markets. Such a forecast adds nothing to the last value, however closely its chart follows the series.',
        ]
      : []),
  ];
  const range = [
    ...say(
      ({ interval }) => interval?.verdict === 'better',
      (at) => `The range has earned trust ${at}: it beat one that assumes that risk never changes.`,
    ),
    ...say(
      ({ interval }) => interval?.verdict === 'same',
      (at) =>
        `The range has not earned trust ${at}: one that assumes that risk never changes did about as well.`,
    ),
    ...say(
      ({ interval }) => interval?.verdict === 'worse',
      (at) => `The range was worse ${at} than one that assumes that risk never changes.`,
    ),
  ];
  const untested = say(
    (score) => !tested.includes(score),
    (at) => `There is too little history to judge it ${at}.`,
  );

  const ranged = result.predict !== 'direction';
  const rows = [
    ['Ahead', `For the ${subject}`, ...(ranged ? ['For the range', '80% and 95% ranges held'] : [])],
    ...scores.map((score) => [
      label(score),
      cell(score.point),
      ...(score.interval ? [cell(score.interval), held(score)] : []),
    ]),
  ];
  const sentences = [level, range, untested]
    .filter((group) => group.length > 0)
    .map((group) => paragraph(group.join(' '), '  '));
  return `Has ${model} earned trust?\n${table(rows)}\n\n${sentences.join('\n')}`;
}
