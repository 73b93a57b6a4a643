import { intervalLevelsOf, type ForecastResult, type Judgement, type Score } from '@tapecast/engine';
import {
  BASELINES_ALONE,
  comparisonsInWords,
  hasIntervals,
  hindsightInWords,
  judgedModels,
  labelsOf,
  listed,
  shownHorizons,
  treatmentInWords,
  verdictInWords,
} from '@tapecast/words';
import { note, passage, remarks, table } from '../page/blocks.ts';
import { html, type Content } from '../page/html.ts';
import { inFlags } from '../page/in-flags.ts';
import { treatment } from '../page/treatment.ts';
import { eachModel } from './each-model.ts';
import type { Run } from './run.ts';

const answer = (text: string): Content => html`<p class="answer">${text}</p>`;

function overview(result: ForecastResult, models: string[]): Content {
  const horizons = shownHorizons(result);
  const trustedAt = (name: string, part: (score: Score) => Judgement | null): string => {
    const scores = result.scores.filter(({ model, horizon }) => model === name && horizons.has(horizon));
    const trusted = scores.filter((score) => part(score)?.verdict === 'better');
    if (scores.every((score) => part(score)?.verdict === 'too-few')) return 'cannot tell';
    return listed(trusted.map(({ horizon }) => horizons.get(horizon) ?? '')) || 'no horizon';
  };
  const columns = [
    ['Model', ...models],
    [
      `Its ${labelsOf(result.predict, result.target.kind).subject} has earned trust at`,
      ...models.map((name) => trustedAt(name, ({ point }) => point)),
    ],
    ['Its range has earned trust at', ...models.map((name) => trustedAt(name, ({ interval }) => interval))],
  ].slice(0, hasIntervals(result.predict) ? 3 : 2);
  return table(columns[0].map((_, row) => columns.map((column) => column[row])));
}

function ofModel(result: ForecastResult, model: string): Content {
  const { title, rows, paragraphs } = verdictInWords(result, model);
  return [
    html`<div class="passage"><h3>${title}</h3>${paragraphs.map(inFlags).map(answer)}${table(rows)}</div>`,
    [...comparisonsInWords(result, model), ...hindsightInWords(result, model)].map(passage),
  ];
}

export function verdict({ result, labels }: Run): Content {
  const { sentences, notes, findings } = treatmentInWords(result);
  const models = judgedModels(result);
  const terms = hasIntervals(result.predict)
    ? `The ${labels.subject} is the single best guess, and the range is where the outcome should land ${listed(intervalLevelsOf(result).map(String), 'or')} times in 100.`
    : `The ${result.predict} is forecast as the ${labels.chance.toLowerCase()}.`;
  return [
    treatment(sentences),
    models.length > 0
      ? note(
          `${terms} Trust is earned by beating simple guesses on rows that the model had not seen, by more than luck explains.`,
        )
      : answer(BASELINES_ALONE.join(' ')),
    models.length > 1 && overview(result, models),
    eachModel(models, (model) => ofModel(result, model)),
    remarks(
      'What failed',
      result.failed.map(({ model, message }) => `${model}: ${message}`),
    ),
    remarks('Keep in mind', [...notes, ...findings.map(({ message }) => message)]),
  ];
}
