import type { Forecast, PanelResult, Score, Standing, Tally } from '@tapecast/engine';
import { amount, count, listed, percent } from './figures.ts';
import { forecastFormat } from './forecast.ts';
import { horizonInWords, shownHorizons } from './horizons.ts';
import type { Passage } from './passage.ts';
import { errorInWords, isSquared, TERMS, verdictCell } from './verdict.ts';

/** A backtest has no forecasts. */
export type TestedPanel = Omit<PanelResult, 'forecasts'> & Partial<PanelResult>;

export function panelInWords({ series, failed, pooled }: TestedPanel): string {
  const names = new Set(series.map(({ name }) => name));
  const lost = new Set(failed.map((failure) => failure.series).filter((name) => !names.has(name)));
  const span = (dates: string[]): string =>
    [...new Set([dates.toSorted()[0], dates.toSorted()[dates.length - 1]])].join(' to ');
  const saved = series.flatMap(({ verdictDate }) => verdictDate ?? []);
  return [
    `${count(series.length)} series, last seen ${span(series.map(({ last }) => last))}${lost.size > 0 ? `; ${count(lost.size)} more could not be run` : ''}.`,
    saved.length > 0 && `The verdicts are those saved on ${span(saved)}.`,
    `Each was tested apart, from ${span(series.map(({ from }) => from))}, never seeing the future.`,
    pooled.length > 0 && `${listed(pooled)} learned from all of them at once.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Of each model, those that fit on a screen. */
export function shownStandings({ standings }: TestedPanel): Map<string, Standing[]> {
  return new Map(
    [...new Set(standings.map(({ model }) => model))].map((model) => {
      const own = standings.filter((standing) => standing.model === model);
      const shown = shownHorizons({ horizons: own.map(({ horizon }) => horizon) });
      return [model, own.filter(({ horizon }) => shown.has(horizon.rows))];
    }),
  );
}

const judgedOf = ({ better, same, worse }: Tally): number => better + same + worse;

function tallyCell(tally: Tally, squared: boolean): string {
  if (judgedOf(tally) === 0) return 'cannot tell';
  const worse = tally.worse > 0 ? `, worse on ${count(tally.worse)}` : '';
  return `on ${count(tally.better)} of ${count(judgedOf(tally))}${worse} (${errorInWords(tally.skill, squared)})`;
}

/** `standings` are one model's. */
export function standingsInWords({ predict }: TestedPanel, standings: Standing[]): Passage {
  const { subject } = TERMS[predict];
  const ranged = standings.some(({ interval }) => interval);
  const lucky = standings.flatMap(({ horizon, point }) =>
    point.betterAlone > point.better ? `${count(point.betterAlone)} at ${horizonInWords(horizon)}` : [],
  );
  return {
    title: `On how many series has ${standings[0].model} earned trust?`,
    rows: [
      ['Ahead', `For the ${subject}`, ...(ranged ? ['For the range'] : [])],
      ...standings.map(({ horizon, point, interval }) => [
        horizonInWords(horizon),
        tallyCell(point, isSquared(predict)),
        ...(interval ? [tallyCell(interval, false)] : []),
      ]),
    ],
    paragraphs: [
      'The error is that of the median series, against the simple guesses. The verdicts allow for the number of series, since luck alone passes up to one in twenty.' +
        (lucky.length > 0 ? ` Without that, the ${subject} would have passed on ${listed(lucky)}.` : ''),
    ],
  };
}

/** By series, the rows of the standing's model and horizon. */
export function rowsOfStanding<Row extends Forecast | Score>(
  { series }: TestedPanel,
  { model, horizon }: Standing,
  rows: Row[],
): Map<string, Row> {
  const ahead = new Map(
    series.map(({ name, horizons }) => [
      name,
      horizon.span ? horizons.find(({ span }) => span === horizon.span)?.rows : horizon.rows,
    ]),
  );
  return new Map(
    rows
      .filter((row) => row.model === model && row.horizon === ahead.get(row.series))
      .map((row) => [row.series, row]),
  );
}

/** Past `most` series, the middle of the ranking is left out. */
export function rankingInWords(result: TestedPanel, standing: Standing, most = Infinity): Passage {
  const { model, horizon, ranking } = standing;
  const { predict } = result;
  const all = new Map(result.series.map((series) => [series.name, series]));
  const [scores, forecasts] = [
    rowsOfStanding(result, standing, result.scores),
    rowsOfStanding(result, standing, result.forecasts ?? []),
  ];
  const ranged = predict !== 'direction';
  const head = [
    'Series',
    ...(result.forecasts
      ? ['Last', ...(ranged ? ['Best guess', 'Likely (80%)'] : ['Chance of a rise'])]
      : []),
    `For the ${TERMS[predict].subject}`,
    ...(ranged ? ['For the range'] : []),
  ];
  const rowOf = (name: string): string[] => {
    const [{ point, interval }, forecast, last] = [
      scores.get(name) as Score,
      forecasts.get(name),
      all.get(name)?.lastValue ?? NaN,
    ];
    const format = forecastFormat(predict, Math.max(Math.abs(last), Math.abs(forecast?.hi80 ?? 0)));
    const guess = !forecast
      ? []
      : ranged
        ? [format(forecast.value), `${format(forecast.lo80)} to ${format(forecast.hi80)}`]
        : [percent(forecast.pUp)];
    return [
      name,
      ...(forecast ? [amount(last)] : []),
      ...guess,
      verdictCell(point, isSquared(predict)),
      ...(interval ? [verdictCell(interval, false)] : []),
    ];
  };
  const bottom = Math.floor(most / 4);
  const rows =
    ranking.length <= most
      ? ranking.map(rowOf)
      : [
          ...ranking.slice(0, most - bottom).map(rowOf),
          head.map((_, i) => (i === 0 ? '…' : '')),
          ...ranking.slice(-bottom).map(rowOf),
        ];
  return {
    title: `The series by ${model}'s skill at the ${TERMS[predict].subject}, ${horizonInWords(horizon)} ahead`,
    rows: [head, ...rows],
    paragraphs: [],
  };
}

/** One sentence for each thing that the model was compared with. */
export function panelComparisonsInWords({ comparisons }: TestedPanel, model: string): string[] {
  const own = comparisons.filter((entry) => entry.model === model);
  return [...new Set(own.map(({ against }) => against))].map((against) => {
    const entries = own.filter((entry) => entry.against === against);
    const seriesThat = (wanted: (verdict?: string) => boolean): number =>
      new Set(
        entries
          .filter(({ point, interval }) => wanted(point.verdict) || wanted(interval?.verdict))
          .map(({ series }) => series),
      ).size;
    const [better, worse] = ['better', 'worse'].map((kind) => seriesThat((verdict) => verdict === kind));
    return `Against ${against}, ${model} was better at some horizon on ${count(better)} of ${count(seriesThat(() => true))} series, and worse on ${count(worse)}.`;
  });
}
