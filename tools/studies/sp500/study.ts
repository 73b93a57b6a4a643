import { join } from 'node:path';
import { read, type Data, type Series } from 'tapecast';
import { dataFolder } from '../../bench/paths.ts';
import type { Study } from '../study.ts';
import { RATIO } from '../wording.ts';
import { designOf, TARGET } from './design.ts';
import { funnel } from './funnel.ts';
import { published } from './published.ts';
import { regimes } from './regimes.ts';
import { remedies } from './remedies.ts';

const OBSERVATIONS = ['train', 'test'].map((part) => `macro/datahacks2021/observations_${part}.csv`);
const INDEX = 'market/SPX_daily.csv';
/** The indicators start here. */
const EARLIEST = Date.UTC(2000, 0, 1);

/** The study's own index starts in 2011. This puts the earlier closes before it. */
function extendedBack(data: Data, index: Series): Data {
  const extended = ({ name, times, values }: Series): Series => {
    const [first, end] = [EARLIEST, times[0]].map((start) => index.times.findIndex((time) => time >= start));
    return {
      name,
      times: Float64Array.of(...index.times.subarray(first, end), ...times),
      values: Float64Array.of(...index.values.subarray(first, end), ...values),
    };
  };
  return { ...data, series: data.series.map((one) => (one.name === TARGET ? extended(one) : one)) };
}

export const sp500Study: Study = {
  title: 'The S&P 500 study',
  about: `Do economic indicators forecast the index a week, a month or a year ahead? ${RATIO}`,
  files: [...OBSERVATIONS, INDEX],
  async *sections(runs, quick) {
    const given = await read(OBSERVATIONS.map((file) => join(dataFolder, file)));
    // The indicators were downloaded at different times, so their last rows say nothing of their lags.
    const data = { ...given, series: given.series.map((one) => ({ ...one, fileEnd: undefined })) };
    const long = extendedBack(data, (await read([join(dataFolder, INDEX)])).series[0]);
    const design = designOf(quick);
    yield funnel(runs, data, design);
    yield* published(runs, data, design);
    yield remedies(runs, data, long, design);
    yield regimes(runs, long, design);
  },
};
