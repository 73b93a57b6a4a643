import { barX, ruleX, type PlotOptions } from '@observablehq/plot';
import { COLOURS, INK } from './pens.ts';
import { nameAxis, percentTick } from './ticks.ts';

/** For each name, a bar of each of the sets of shares, side by side. The axis has room for `alike` too, so that panels can be compared. */
export function bars(names: string[], sets: number[][], alike: number[] = []): PlotOptions {
  const shares = [...sets.flat(), ...alike].filter(Number.isFinite);
  const { axis, margin } = nameAxis(names);
  const thickness = sets.length > 1 ? 9 : 14;
  const row = thickness * sets.length + 8;
  return {
    height: row * names.length + 36,
    marginTop: 6,
    marginBottom: 30,
    marginLeft: margin,
    marginRight: 24,
    x: { tickFormat: percentTick, grid: true, domain: [Math.min(0, ...shares), Math.max(0.01, ...shares)] },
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
