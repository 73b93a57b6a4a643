import * as z from 'zod';
import { columnsNamed, withValues } from '../features/table.ts';
import { combineColumns } from '../kernels/linear.ts';
import { principalAxes } from '../statistics/principal-axes.ts';
import { scaled, type Scaling } from '../statistics/scaling.ts';
import type { Step } from '../steps/step.ts';
import { standardScaling } from './selector.ts';

interface Components {
  columns: string[];
  scalings: Scaling[];
  axes: Float64Array[];
}

const options = z.strictObject({
  variance: z.number().positive().max(1).default(0.99).describe('share of the variance that is kept'),
});

/** The leading principal components of the standardised columns, as pc1, pc2 and so on. */
export const pca: Step<Components, z.output<typeof options>> = {
  on: 'features',
  options,
  fit(all, _, { variance }) {
    const table = withValues(all);
    const scalings = table.map(({ values }) => standardScaling(values));
    const found =
      table.length === 0
        ? []
        : principalAxes(
            table.map(({ values }, i) => scaled(values, scalings[i])),
            'pca',
          );
    let wanted = variance * found.reduce((sum, { squares }) => sum + squares, 0);
    const leading = found.filter(({ squares }) => (wanted -= squares) + squares > 0);
    return {
      columns: table.map(({ name }) => name),
      scalings,
      axes: leading.map(({ axis }) => axis.slice()),
    };
  },
  apply(table, { columns, scalings, axes }) {
    if (axes.length === 0) return [];
    const used = columnsNamed(table, columns);
    const sources = [...new Set(used.flatMap((column) => column.sources))];
    const standard = used.map(({ values }, i) => scaled(values, scalings[i]));
    return combineColumns(axes, standard).map((values, i) => ({ name: `pc${i + 1}`, values, sources }));
  },
};
