import { barX, ruleX, type PlotOptions } from '@observablehq/plot';
import { COLOURS, INK } from './pens.ts';
import { nameAxis, percentTick } from './ticks.ts';

/** For each name, a bar of each of the sets of shares, side by side. */
export function bars(names: string[], sets: number[][]): PlotOptions {
  const { axis, margin } = nameAxis(names);
  const thickness = sets.length > 1 ? 9 : 14;
  const row = thickness * sets.length + 8;
  return {
    height: row * names.length + 36,
    marginTop: 6,
    marginBottom: 30,
    marginLeft: margin,
    marginRight: 24,
    x: { tickFormat: percentTick, grid: true, ...(sets.flat().every((share) => share === 0) && { domain: [0, 0.01] }) },
    y: { ...axis, padding: 0, round: false },
    marks: [
      ...sets.map((shares, set) =>
        barX(shares, {
          y: axis.domain,
          fill: COLOURS[set],
          insetTop: 4 + set * thickness,
          insetBottom: 4 + (sets.length - 1 - set) * thickness,
        }),
      ),
      ruleX([0], { stroke: INK }),
    ],
  };
}
