import { join } from 'node:path';
import { read } from 'tapecast';
import { dataFolder } from '../../bench/paths.ts';
import type { Study } from '../study.ts';
import { RATIO } from '../wording.ts';
import { copying } from './copying.ts';
import { SPLIT, trainingOf } from './design.ts';
import { causalFeatures, direction, returnTarget } from './remedies.ts';
import { stationarity } from './stationarity.ts';
import { treeImportance } from './tree-importance.ts';

const files = ['GE', 'GS', 'JPM', 'MS'].map((ticker) => `thesis/${ticker}.csv`);

export const lagStudy: Study = {
  title: 'The forecasting-lag study',
  about: `Why an LSTM on prices looks superb, and what is left once that is mended. Each model is fitted once, and forecasts a day ahead from ${SPLIT.from} on. ${RATIO}`,
  files,
  async *sections(runs, quick) {
    const [geFile, ...bankFiles] = files.map((file) => join(dataFolder, file));
    const [ge, banks] = await Promise.all([read([geFile]), read(bankFiles)]);
    const training = trainingOf(quick);
    yield stationarity(runs, banks);
    yield treeImportance(runs, banks);
    yield copying(runs, ge, banks, training);
    yield returnTarget(runs, banks, training);
    yield direction(runs, banks, training);
    yield causalFeatures(runs, banks, training);
  },
};
