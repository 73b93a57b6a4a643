import { areaY, dot, ruleX, type Markish, type PlotOptions } from '@observablehq/plot';
import { periodOf, type Forecast } from '@tapecast/engine';
import { forecastInWords, shownHorizons } from '@tapecast/words';
import { figure } from '../charts/figure.ts';
import { INK, levelAt, lineOf, WIDE_POINTS, type Pen } from '../charts/pens.ts';
import { percentTick } from '../charts/ticks.ts';
import { onlyFirst, note, table } from '../page/blocks.ts';
import type { Content } from '../page/html.ts';
import { eachModel } from './each-model.ts';
import type { Run } from './run.ts';

const FEWEST_PAST_ROWS = 40;
const MOST_STEPS = 300;
const MOST_DOTS = 12;
const BANDS = [
  { label: 'Very likely (95%)', y1: 'lo95', y2: 'hi95', opacity: 0.16 },
  { label: 'Likely (80%)', y1: 'lo80', y2: 'hi80', opacity: 0.3 },
];
const PAST: Pen = { label: 'So far', colour: INK, width: 1.2 };

/** Prices and returns start from the last row and spread out. */
function fan({ plan, result }: Run, forecasts: Forecast[], pen: Pen): PlotOptions {
  const { times, values } = plan.dataset.target;
  const isPrice = result.predict === 'price';
  const now = isPrice ? result.target.lastValue : 0;
  const stride = Math.ceil(forecasts.length / MOST_STEPS);
  const steps = [
    { time: times[times.length - 1], value: now, lo80: now, hi80: now, lo95: now, hi95: now },
    ...forecasts
      .filter((_, i) => (forecasts.length - 1 - i) % stride === 0)
      .map((forecast) => ({ ...forecast, time: periodOf(forecast.ds)[0] })),
  ];
  const past = -Math.max(2 * forecasts[forecasts.length - 1].horizon, FEWEST_PAST_ROWS);
  return {
    height: 280,
    x: { type: 'utc' },
    y: isPrice ? {} : { tickFormat: percentTick },
    marks: [
      BANDS.map(({ y1, y2, opacity }) =>
        areaY(steps, { x: 'time', y1, y2, fill: pen.colour, fillOpacity: opacity }),
      ),
      isPrice ? lineOf(times.subarray(past), values.subarray(past), PAST, WIDE_POINTS) : levelAt(0),
      lineOf(
        steps.map(({ time }) => time),
        steps.map(({ value }) => value),
        { ...pen, width: 2 },
      ),
      forecasts.length <= MOST_DOTS
        ? dot(steps.slice(1), { x: 'time', y: 'value', fill: pen.colour, r: 3.5 })
        : null,
    ],
  };
}

/** A chance or a volatility is of the whole stretch up to its horizon, so each stands alone. */
function columns({ result }: Run, all: Forecast[], { colour }: Pen): PlotOptions {
  const labels = shownHorizons(result);
  const forecasts = all.filter(({ horizon }) => labels.has(horizon));
  const isChance = result.predict === 'direction';
  const ranges: Markish = BANDS.map(({ y1, y2, opacity }) =>
    ruleX(forecasts, { x: 'horizon', y1, y2, stroke: colour, strokeOpacity: opacity, strokeWidth: 24 }),
  );
  return {
    x: { type: 'point', tickFormat: (rows: number) => labels.get(rows)?.replace(' ', '\n') },
    y: { tickFormat: percentTick, ...(isChance ? { domain: [0, 1] } : { zero: true }) },
    marks: [
      isChance ? levelAt(0.5) : ranges,
      dot(forecasts, { x: 'horizon', y: 'value', fill: colour, r: 5 }),
    ],
  };
}

const SPREADING =
  'The outcome should land in the inner band 80 times in 100 and in the whole fan 95 times; straight lines join the dates that were forecast.';
const READINGS = {
  price: SPREADING,
  return: SPREADING,
  direction: 'Each dot is the chance that the value will be higher by then; the line at 50% is a coin toss.',
  volatility:
    'Each dot is how much the value is expected to swing until then, as a yearly rate, within its likely range.',
};

export function fans(run: Run): Content {
  const { result, pens, models } = run;
  const { predict } = result;
  const charts = eachModel(models.slice(0, pens.length), (_, index) => {
    const pen = pens[index];
    const forecasts = result.forecasts.filter(({ model }) => model === pen.label);
    const { title, rows } = forecastInWords(result, pen.label);
    const spreads = predict === 'price' || predict === 'return';
    const ranges: Pen[] = [
      { ...pen, label: 'Best guess', shape: spreads ? undefined : 'dot' },
      // The inner band lies over the outer one.
      { ...pen, label: BANDS[1].label, shape: 'area', opacity: BANDS[0].opacity + BANDS[1].opacity },
      { ...pen, ...BANDS[0], shape: 'area' },
    ];
    return [
      figure({
        title,
        reading: READINGS[predict],
        legend: predict === 'direction' ? [] : predict === 'price' ? [PAST, ...ranges] : ranges,
        panels: [{ plot: (spreads ? fan : columns)(run, forecasts, pen) }],
      }),
      table(rows),
    ];
  });
  return [charts, note(onlyFirst(pens.length, models.length, 'models'))];
}
